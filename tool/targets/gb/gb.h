/* The Game Boy: one MBC5 cartridge that is grey on the original and in colour on the Color.
 *
 * The assets made here are read by ports/gb/, whose assets.h describes them byte by byte.
 */
#pragma once

#include "tool/machine/gb.h"

enum {
    GB_VIDEO_TILES = 384, /* sprites reach the first 256, and scenery the last 256 */
    GB_TILE_BYTES = 16,
    GB_PAGE = 256,
};

extern const Target GB_TARGET;

/* Everything that has been converted, and how it shares video memory. */
typedef struct {
    Sprites *sprites;
    GPtrArray *sceneries; /* of Scenery, by area */
    guint first_tile;     /* where scenery starts in video memory; it runs to the end */
} GbArt;

/* An asset that the port knows by `symbol`. */
Asset *gb_named_asset(Build *build, const char *symbol, const char *what);
/* Each appends to the asset. A tile is 8 x 8 pixels of 0 to 3, and `patterns` is of Pattern. */
void gb_pack_tile(Asset *asset, const guint8 *pixels);
void gb_pack_patterns(Asset *asset, const GArray *patterns);
/* An asset for tiles, aligned as the port's copying needs. */
Asset *gb_tile_asset(Build *build, Place place, const char *what, const char *name);

gboolean gb_add_areas(Build *build, const GbArt *art, GError **error);
void gb_add_maps(Build *build, const GbArt *art);
gboolean gb_add_poses(Build *build, const GbArt *art, GError **error);

/* A block's number as the port takes it: its high byte counts pages, of which 256 blocks take 4. */
static inline guint gb_block_number(guint block)
{
    return block / GB_PAGE * 4 * GB_PAGE + block % GB_PAGE;
}
