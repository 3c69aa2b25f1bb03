/* What scenery and poses are both packed with. */
#include "tool/targets/nes/nes.h"

void nes_pack_tile(Asset *asset, const guint8 *pixels)
{
    for (guint plane = 0; plane < 2; plane++) {
        for (guint y = 0; y < 8; y++) {
            guint bits = 0;
            for (guint x = 0; x < 8; x++)
                bits = bits << 1 | (pixels[y * 8 + x] >> plane & 1);
            asset_byte(asset, bits);
        }
    }
}

void nes_pack_patterns(Asset *asset, const GArray *patterns)
{
    for (guint i = 0; i < patterns->len; i++) {
        const guint8 *pixels = g_array_index(patterns, Pattern, i).pixels;
        nes_pack_tile(asset, pixels);
        nes_pack_tile(asset, pixels + 64);
    }
}

void nes_refer(Asset *asset, const Asset *target)
{
    if (target)
        asset_far(asset, target, 0);
    else
        asset_bytes(asset, (guint8[3]){0}, 3);
}
