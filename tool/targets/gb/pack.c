/* Small things that all the Game Boy's assets need. */
#include "tool/targets/gb/gb.h"

Asset *gb_named_asset(Build *build, const char *symbol, const char *what)
{
    Asset *asset = asset_add(build->assets, place_at(build->game->folder, 0), "%s", what);
    asset->symbol = g_strdup(symbol);
    return asset;
}

Asset *gb_tile_asset(Build *build, Place place, const char *what, const char *name)
{
    Asset *asset = asset_add(build->assets, place, "the %s of '%s'", what, name);
    asset->align = 4;
    return asset;
}

void gb_pack_tile(Asset *asset, const guint8 *pixels)
{
    for (int y = 0; y < 8; y++) {
        guint planes = 0;
        for (int x = 0; x < 8; x++, pixels++)
            planes = planes << 1 | (*pixels & 1) | (*pixels & 2) << 7;
        asset_word(asset, planes);
    }
}

void gb_pack_patterns(Asset *asset, const GArray *patterns)
{
    for (guint i = 0; i < patterns->len; i++) {
        const guint8 *pixels = g_array_index(patterns, Pattern, i).pixels;
        gb_pack_tile(asset, pixels);
        gb_pack_tile(asset, pixels + 64);
    }
}
