/* Reads the author's maps and art into the model, whatever their format. */
#pragma once

#include "tool/model/map.h"

typedef struct {
    /* A target's name, or NULL. Every image `x.png` is replaced by `x.<variant>.png` if that lies
     * beside it. It is the same size, or a half or a quarter of that and is enlarged. */
    const char *variant;
    /* The names of the layers to draw, in any case and NULL-terminated; NULL for every visible one.
     * A tile layer that is not drawn gives no classes either, except `collision`. */
    const char *const *layers;
    /* If not NULL, receives the path of each file read, to own. */
    GPtrArray *files_read;
} ImportOptions;

/* The endings of the files that import_map reads, such as ".tmx", NULL-terminated. */
extern const char *const MAP_SUFFIXES[];

/* An image is read as a map of 8 px cells with no classes or objects. */
Map *import_map(const char *path, const ImportOptions *options, GError **error);
Image *import_image(const char *path, const ImportOptions *options, GError **error);

/* The name, with no folder, of an image's variant for a target. */
char *variant_name(const char *path, const char *variant);
/* The path of the file that replaces an image for a target, or NULL. */
char *find_variant(const char *path, const char *variant);

/* Fails unless both sides are multiples of 8 px, as a console's scenery must be. */
gboolean check_whole_tiles(const Image *picture, Place place, GError **error);

/* Fails unless the cells are 8 x 8 or 16 x 16 px, as a game's must be. */
gboolean check_game_grid(const Map *map, GError **error);
