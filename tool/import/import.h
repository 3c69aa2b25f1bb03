/* Reads the author's maps and art into the model, whatever their format. */
#pragma once

#include "tool/import/json.h"
#include "tool/import/reel.h"
#include "tool/model/map.h"

/* What a layer is for. With none of them it is ignored. */
enum { ROLE_DRAWN = 1, ROLE_COLLISION = 2, ROLE_FRONT = 4 };

typedef struct {
    const char *layer; /* the name of a layer or a group, in any case */
    guint roles;
} LayerRole;

typedef struct {
    /* A target's name, or NULL. Every image `x.png` is replaced by `x.<variant>.png` if that lies
     * beside it. It is the same size, or a half or a quarter of that and is enlarged. */
    const char *variant;
    /* The names of the layers to draw, in any case and NULL-terminated; NULL for every visible one.
     * A tile layer that is not drawn gives no classes either, except `collision`. */
    const char *const *layers;
    gboolean layers_may_lack; /* a name in `layers` that the map does not have is no error */
    const GArray *roles;      /* of LayerRole, or NULL; of two for one name the later counts */
    /* NULL, or the classes of tile that the game declares, NULL-terminated. They keep their meaning
     * in a collision layer, and are the only ones listed if they are never placed. */
    const char *const *classes;
    int scale; /* how many times too large the art is; 0 counts as 1 */
    /* If not NULL, receives the path of each file read, to own. */
    GPtrArray *files_read;
} ImportOptions;

/* A map that a file holds or refers to. */
typedef struct {
    char *name;
    const char *path; /* interned */
    /* Maps with the same `world`, which is interned, lie in one plane. NULL if it lies in none. */
    const char *world;
    int at[2];     /* in that plane, before any scaling */
    Json *project; /* for a level of an LDtk project; otherwise NULL */
    json_t *level;
} MapSource;

/* The endings of the files that hold maps, such as ".tmx", and of images. NULL-terminated. */
extern const char *const MAP_SUFFIXES[], *const IMAGE_SUFFIXES[];

/* The maps of a file, as MapSource: an LDtk project's levels, a Tiled world's maps, none for JSON
 * that is no map, and otherwise the file itself. */
GPtrArray *list_maps(const char *path, const ImportOptions *options, GError **error);
MapSource *map_source_new(const char *path); /* the file itself */
void map_source_free(gpointer source);

/* One of a file's maps by name, or its first if `name` is NULL. */
const MapSource *choose_map(const GPtrArray *sources, const char *path, const char *name,
                            GError **error);

/* An image is read as a map of 8 px cells with no classes or objects. */
Map *import_source(const MapSource *source, const ImportOptions *options, GError **error);
Map *import_map(const char *path, const ImportOptions *options, GError **error); /* its first */

Reel *import_reel(const char *path, const ImportOptions *options, GError **error);
Image *import_image(const char *path, const ImportOptions *options,
                    GError **error); /* its first frame */

/* The path of the file that replaces an image for a target, or NULL. It may be of any format. */
char *find_variant(const char *path, const char *variant);

/* Fails unless both sides are multiples of 8 px, as a console's scenery must be. */
gboolean check_whole_tiles(const Image *picture, Place place, GError **error);

/* Fails unless the cells are 8 x 8 or 16 x 16 px, as a game's must be. `scale` is the one that the
 * map was read with. */
gboolean check_game_grid(const Map *map, int scale, GError **error);
/* The scale that would make a map's cells a game's, or 0. */
int scale_for_grid(const Map *map);
