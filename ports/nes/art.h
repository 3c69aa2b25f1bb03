/* The assets that tool/targets/nes/ makes for this port.
 *
 * A tile is the PPU's 16 bytes, and a sprite pattern is two tiles. A block's palette is repeated in
 * all four pairs of bits, as in an attribute byte.
 */
#pragma once

#include "engine/port.h"

/* nes_maps, by map number. The layout is a table of far references to rows of block numbers,
 * which are bytes, or words with CW_NES_WIDE_BLOCKS. Border blocks surround it, as many as the
 * screen can ever show, so that streaming never checks for an edge. */
typedef struct __attribute__((packed)) {
    cw_far layout;
    uint8_t margin_x, margin_y; /* blocks of border before the map */
    uint8_t area;
} nes_map_art;

typedef struct {
    uint8_t tiles[4]; /* top left, top right, bottom left, bottom right */
    uint8_t palette;
} nes_block;

/* nes_areas, by area. */
typedef struct __attribute__((packed)) {
    cw_far tiles, patterns;
    uint8_t tile_count, pattern_count; /* the patterns follow the common ones */
    cw_far blocks;                     /* five tables, one for each byte of a nes_block */
    uint16_t block_count;
    cw_far stamps;     /* of nes_block, by cell type */
    cw_far animations; /* of nes_tile_animation */
    uint8_t animation_count;
    uint8_t glyph_palette;
    uint8_t colours[32];
} nes_area_art;

/* Each frame is a word, the ticks that it lasts, and then a tile. */
typedef struct __attribute__((packed)) {
    cw_far frames;
    uint16_t frames_size;
    uint8_t tile;
} nes_tile_animation;

/* nes_pose_tables is CW_POSE_TABLES tables (machine.h) of CW_NES_POSES bytes. If a pose is two
 * sprites side by side with the same attributes, UP and BACK are CW_PAIR_BIAS less the offset of
 * the left one; for any other pose UP is 255. LIST leads to these, for every pose: */
typedef struct {
    uint8_t stream; /* or CW_RESIDENT */
    uint8_t count;
} nes_piece_list;

/* Then `count` of these. */
typedef struct {
    uint8_t x, y; /* from the box, plus CW_PIECE_BIAS */
    uint8_t tile, attributes;
} nes_piece;

/* And, if it is streamed, this. Its pieces' tiles count from the start of a room. */
typedef struct __attribute__((packed)) {
    cw_far patterns;
    uint8_t count;
} nes_pose_patterns;

/* nes_streams, in home. */
typedef struct {
    uint8_t kind;
    uint8_t rooms[2]; /* the first tile of each */
} nes_stream;

extern const cw_far nes_maps, nes_areas, nes_patterns, nes_pose_tables;
extern const nes_stream nes_streams[];

#define NES_TILE_SIZE 16
#define NES_EMPTY_TILE 255
#define NES_SPRITE_TILES 0x1000
