/* A map as any importer gives it. It knows no file format and no console. */
#pragma once

#include "tool/model/image.h"
#include "tool/support/report.h"

/* A class that the author gave to tiles. Filled cells of a `collision` layer have class "solid". */
typedef struct {
    char *name; /* lower case */
    Place place;
    Image *look; /* the first tile of this class in the map's tilesets, placed or not; or NULL */
} CellClass;

/* The looks that some cells go through, each composed with the layers above and below it. */
typedef struct {
    GPtrArray *frames; /* of Image, a cell in size; the map's picture shows the first */
    GArray *ticks;     /* of guint: how long each shows */
} CellAnimation;

typedef struct {
    char *name, *class; /* never NULL; the class in lower case */
    Place place;
    guint id;                /* stays the same when the map is edited, where the format has that */
    int x, y, width, height; /* map pixels from the top left, whatever the format's anchor */
    GHashTable *properties;  /* lower-case name to text; an object reference is its id */
    const char *form; /* NULL for an upright rectangle or a point, or what else it is: "rotated" */
} MapObject;

typedef struct {
    char *name; /* the file's stem, or the level's own */
    Place place;
    int cell_width, cell_height; /* as drawn; a game takes only 8 x 8 and 16 x 16 */
    int columns, rows;
    int origin[2];     /* where its editor puts its top left: 0, 0 unless the map is infinite */
    int padding[2];    /* the pixels added at the right and the bottom to make whole cells */
    Image *picture;    /* the drawn layers together, transparent where nothing is drawn */
    Image *front;      /* those of them that are in front of actors, or NULL */
    Colour background; /* opaque: what shows through; black unless the map says */

    GPtrArray *classes;    /* of CellClass */
    guint8 *cell_classes;  /* row by row: 0 for none, or 1 + an index; the top classed tile wins */
    GPtrArray *animations; /* of CellAnimation */
    guint8 *cell_animations; /* row by row: 0 for none, or 1 + an index */
    GPtrArray *objects;      /* of MapObject, in file order */
    GHashTable *properties;  /* the map's own, as for an object */
    GPtrArray *layers;       /* the interned name of every layer and group, drawn or not */
} Map;

/* Empty and transparent, with its lists ready to own what is added. */
Map *map_new(const char *path, int columns, int rows, int cell_width, int cell_height);
void map_free(Map *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Map, map_free)
void map_object_free(gpointer object);

/* Whether a class, in lower case, is one that says how a cell collides, such as `solid`. */
gboolean is_collision_class(const char *class);

/* Lays the picture, the classes' looks and the animations over the background. */
void map_make_opaque(Map *map);
