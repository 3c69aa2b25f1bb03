/* An Aseprite file as far as it has been read: aseprite.c fills it in, and aseprite_draw.c draws
 * each frame as it is completed. */
#pragma once

#include "tool/import/blend.h"
#include "tool/import/reel.h"

enum { ASE_IMAGE_LAYER, ASE_GROUP, ASE_TILEMAP };

typedef struct {
    guint type, depth, opacity, tileset;
    BlendMode mode;
    gboolean shown, is_background;
} AseLayer;

/* Pixels as they are stored, or the tile numbers of a tilemap. */
typedef struct {
    int width, height;
    guint8 *bytes;
} AseGrid;

typedef struct {
    int x, y, z;
    guint opacity;
    const AseGrid *grid;
    guint tile_bytes;      /* 0 unless the grid is of tiles */
    guint32 tile_masks[4]; /* for the number, and the horizontal, vertical and diagonal flips */
} AseCel;

typedef struct {
    const AseGrid *grid; /* the tiles, one below another */
    int tile_height;
} AseTileset;

typedef struct {
    Place place;
    int width, height;
    guint pixel_bytes; /* 1 indexed, 2 grey, 4 colour */
    gboolean has_opacity, isolates_groups;
    guint transparent_index;
    Colour palette[256];
    gboolean has_new_palette;

    GArray *layers;       /* of AseLayer, from the back; a group comes before its members */
    GHashTable *cels;     /* by cel_key */
    GHashTable *tilesets; /* by number */
    GPtrArray *grids;
    Reel *reel;
    guint frames;          /* in the file */
    gint64 unpacked, work; /* in pixels */
} AseFile;

static inline gpointer cel_key(guint frame, guint layer)
{
    return GUINT_TO_POINTER(frame << 16 | layer);
}

Image *draw_aseprite_frame(AseFile *file, guint frame, GError **error);
