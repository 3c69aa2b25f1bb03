/* The Game Boy: one MBC5 cartridge that is grey on the original and in colour on the Color.
 *
 * The assets made here are read by ports/gb/, whose assets.h describes them byte by byte.
 */
#pragma once

#include "tool/targets/target.h"

enum {
    GB_VIDEO_TILES = 384, /* sprites reach the first 256, and scenery the last 256 */
    GB_TILE_BYTES = 16,
};

extern const Target GB_TARGET;
extern const Machine GB_DMG, GB_COLOR, GB_MGBA;

/* Everything that has been converted, and how it shares video memory. */
typedef struct {
    Sprites *sprites;
    GPtrArray *sceneries; /* of Scenery, by area */
    guint first_tile;     /* where scenery starts in video memory; it runs to the end */
} GbArt;

/* Appends 8 x 8 pixels, each 0 to 3, as the video chip's two bit planes. */
void gb_pack_tile(Asset *asset, const guint8 pixels[64]);

gboolean gb_add_scenery(Build *build, const GbArt *art, GPtrArray *patterns_by_area,
                        GError **error);
/* Fills `patterns_by_area` with the Asset that holds each area's own sprite patterns. */
gboolean gb_add_sprites(Build *build, const GbArt *art, GPtrArray *patterns_by_area,
                        GError **error);
