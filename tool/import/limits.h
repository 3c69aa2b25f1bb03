/* The most that the importers accept. Each is checked before memory is set aside for it. */
#pragma once

#include "tool/support/report.h"

enum {
    MAX_PICTURE_SIDE = 1 << 15,   /* of an image or a map, in pixels */
    MAX_PICTURE_PIXELS = 1 << 26, /* 512 x 512 cells of 16 px */
    MAX_ART_PIXELS = 1 << 27,     /* in all the images of one map */
    MAX_MAP_CELLS = 1 << 20,
    MAX_LAYER_CELLS = 1 << 25, /* in all the layers of one map */
    MAX_PAINTED_PIXELS = 1 << 30,
    MAX_TILES = 1 << 20, /* in all the tilesets of one map */
    MAX_COORDINATE = 1 << 20,
    MAX_TEXT_BYTES = 1 << 26,
    MAX_ANIMATION_FRAMES = 256, /* of one tile or cell */
    MAX_FRAME_MILLISECONDS = 60 * 60 * 1000,
};

static inline gboolean check_picture_size(gint64 width, gint64 height, Place place, GError **error)
{
    if (width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE ||
        width * height > MAX_PICTURE_PIXELS)
        return fail(error, place,
                    "this is %" G_GINT64_FORMAT " x %" G_GINT64_FORMAT
                    " px, and the limit is %d a side and %d in all; split it",
                    width, height, MAX_PICTURE_SIDE, MAX_PICTURE_PIXELS);
    return TRUE;
}
