/* The layout of the simulation's assets. The tool writes these, and the engine reads them. */
#pragma once

#include "engine/far.h"

#define CW_PACKED __attribute__((packed))

/* The four lists of crossings on a map: see sweep.c. */
enum { CW_SWEEP_WAKE = 0, CW_SWEEP_ZONES = 2, CW_SWEEPS = 4 }; /* each plus 0 for x or 1 for y */

/* `cw_maps`, by map. */
typedef struct CW_PACKED {
    uint16_t size[2], room[2]; /* pixels; a map without rooms is one room */
    cw_far rows;               /* see cells.h */
    cw_far boxes;   /* for each row and one more, the offset of its first cw_box_record; then them */
    cw_far objects; /* cw_object_record, actors and zones alike */
    cw_far patches;
    cw_far sweeps[CW_SWEEPS];
    uint8_t has_boxes;
} cw_map_record;

/* `cw_places`, by place: where the player's box starts. */
typedef struct CW_PACKED {
    uint8_t map;
    int16_t at[2];
} cw_place_record;

/* The part of a solid rectangle that lies in one row of cells. `high` is its last pixel. */
typedef struct CW_PACKED {
    int16_t low[2], high[2];
} cw_box_record;

typedef struct CW_PACKED {
    uint8_t kind; /* or a zone's trigger, or CW_WARP */
    int16_t at[2];
    uint16_t patches; /* where its properties start in the map's patches */
    uint16_t memory;  /* its bit in cw_taken, or CW_NO_MEMORY; a warp's place */
} cw_object_record;
#define CW_WARP 0xFF
#define CW_NO_MEMORY 0xFFFF

/* One byte to set, at `offset + slot * size` in a struct. A size of 0 ends the list. */
typedef struct CW_PACKED {
    uint16_t offset;
    uint8_t size, value;
} cw_patch_record;

/* A point on one axis where an object's range begins or ends: between `at - 1` and `at`. */
typedef struct CW_PACKED {
    int16_t at;
    int16_t low[2], high[2]; /* the whole range, inclusive */
    uint8_t object;
} cw_crossing_record;
#define CW_FAR_AWAY 30000 /* the `at` of the two crossings that close a list, with either sign */
