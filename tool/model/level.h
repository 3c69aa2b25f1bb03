/* A map as the simulation sees it: what is solid, and what is placed on it. */
#pragma once

#include "tool/support/report.h"

/* Pixels from low to high inclusive, x then y. */
typedef struct {
    int low[2], high[2];
} Range;

/* One byte of an object's properties: see cw_patch_record. */
typedef struct {
    guint offset, size, value;
} Patch;

/* An actor that wakes when the stage's top left is in `range`, or a zone that acts when the
 * player's is. */
typedef struct {
    gboolean is_zone;
    guint kind, memory; /* see cw_object_record */
    int at[2];
    Range range;
    GArray *patches; /* of Patch */
} Placed;

typedef struct {
    int size[2], room[2]; /* pixels */
    int cell;             /* its side in pixels, the same in every level of a game */
    int columns, rows;
    gboolean has_slopes;
    guint8 *cells;  /* as in engine/cells.h, with the ring around the map: see level_cell */
    GArray *boxes;  /* of Range: solid rectangles that are not whole cells */
    GArray *placed; /* of Placed */
} Level;

/* A room of a maze. */
typedef struct {
    guint interior;  /* a map */
    Level *contents; /* only what is placed on it counts */
} Room;

/* Where the player's box starts. */
typedef struct {
    guint map;
    int at[2];
} Start;

/* The classes of tile that need no entry under `cells`, and those of them that may have one. */
extern const char *const CELL_CLASSES[];
#define TYPED_CELL_CLASSES (CELL_CLASSES + 2)

/* Empty inside a solid ring, and all one room. */
Level *level_new(int width, int height, int cell);
void level_free(Level *level);

/* Columns run from -1 to `columns`, and rows likewise. */
guint8 *level_cell(const Level *level, int column, int row);

void level_add_solid(Level *level, Range solid);

/* Whether a box is inside one room and clear of walls and of slopes' cells. */
gboolean level_is_free(const Level *level, const int at[2], int width, int height);

/* Moves `at` to the nearest free place, and gives FALSE if there is none near. */
gboolean level_move_clear(const Level *level, int at[2], int width, int height);

/* Appends a list of Patch as the engine reads it. */
void pack_patches(GByteArray *bytes, const GArray *patches);
