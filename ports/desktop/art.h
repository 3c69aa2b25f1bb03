/* The desktop's art in ROM, as tool/targets/desktop.c packs it and picture.c draws it.
 *
 * It is a heap of records, each stored once, in pages of at most a bank. Records refer to each
 * other by spot, and a list is a record of spots. Numbers have their low byte first.
 *
 *     cw_art ─┬─ maps ──── map ─┬─ rows ─── row ─── tile or animation ─── tile
 *             │                 └─ stamps ─ tile
 *             ├─ poses ─── pose ─── tile
 *             └─ glyphs ── tile
 */
#pragma once

#include "engine/far.h"

#define CW_PACKED __attribute__((packed))

typedef struct CW_PACKED {
    uint16_t offset; /* with CW_ANIMATED added if it leads to an animation */
    uint8_t page;
} cw_spot;
#define CW_ANIMATED 0x8000

/* The asset cw_art. */
typedef struct CW_PACKED {
    cw_spot maps, poses, glyphs;
    cw_far pages[];
} cw_art_index;

/* At most CW_TILE_SIDE a side, so that a byte can number its colours. Those bytes follow. */
typedef struct CW_PACKED {
    uint8_t width, height;
    uint16_t colour_count;
    uint32_t colours[]; /* 0xAARRGGBB */
} cw_art_tile;
#define CW_TILE_SIDE 16

typedef struct CW_PACKED {
    uint32_t frames;
    cw_spot tile;
} cw_art_step;

typedef struct CW_PACKED {
    uint32_t frames; /* of all its steps */
    cw_art_step steps[];
} cw_art_animation;

typedef struct CW_PACKED {
    cw_spot rows, stamps;
    uint8_t cell_side; /* a scene may have smaller cells than the game */
} cw_art_map;

typedef struct CW_PACKED {
    int8_t x, y; /* from the top left of the actor's box */
    cw_spot tile;
} cw_art_piece;

typedef struct CW_PACKED {
    uint8_t piece_count;
    cw_art_piece pieces[];
} cw_art_pose;
