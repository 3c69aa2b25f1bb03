/* The art, as tool/targets/gb/ lays it out in ROM. All of it lies in banks.
 *
 * A "paged" table gives each field a page of its own, so that the assembly keeps the low byte of an
 * index in L and steps from field to field with INC H. Each 256 entries have their own pages.
 *
 * The target also defines:
 *
 *     CW_GB_FIRST_TILE             where scenery starts among the 384 tiles of video memory
 *     CW_GB_FIRST_COMMON           the first sprite pattern that is always loaded
 *     CW_GB_COMMON_PATTERNS        and how many there are
 *     CW_GB_SPRITES                the hardware sprites that actors may use
 *     CW_GB_WIDE_BLOCKS            1 if a block's number is two bytes
 *     CW_GB_WIDE_POSES             1 if there are more than 256 poses
 *     CW_GB_STREAMS                how many figures are streamed
 *     CW_GB_ANIMATIONS             the most animated tiles in an area
 *     CW_GB_BASE_X, _Y             the least offset of any piece from its actor
 *     CW_GB_SPREAD_X, _Y           from there to the greatest
 *     CW_GB_ANCHORS                1 if that is too far for a byte, so that each pose has its own
 * base
 */
#pragma once

#include "config.h"
#include "engine/far.h"

#define GB_PACKED __attribute__((packed))

/* Maps */

/* `rows` leads to the entry for row 0 in a table like cw_cell_rows, whose rows hold block numbers.
 * Border blocks surround the map as far as the screen can reach. The high byte of a wide block
 * number is already multiplied by the four pages that 256 blocks take. */
typedef struct GB_PACKED {
    cw_far rows;
    uint8_t area;
} gb_map_entry;
extern const cw_far gb_maps;

typedef struct GB_PACKED {
    /* A page of the palette of each tile, then, paged, the four tiles of each block. */
    cw_far blocks;
    cw_far tiles[2];    /* in shades, and in colour */
    uint8_t tile_count; /* 0 is 256 */
    cw_far patterns;
    uint8_t pattern_count;
    /* All 16 palettes as drawn, then at each darkness; or with no fades, just as black. */
    cw_far colours;
    uint8_t glyph_palette;
    cw_far stamps;     /* of gb_stamp, by cell type */
    cw_far animations; /* of cw_far: the first gb_tile_step of each */
    uint8_t animation_count;
} gb_area_entry;
extern const cw_far gb_areas;
#define GB_COLOUR_BYTES 128

typedef struct GB_PACKED {
    uint16_t block;
    uint8_t tile, palette; /* of its first quarter */
} gb_stamp;

/* One look of an animated tile. Its tile follows it, in shades and then in colour. */
typedef struct GB_PACKED {
    cw_far next;
    uint16_t video_address, frames;
    uint8_t spare;
} gb_tile_step;

/* Sprites */

/* Paged, by pose: the next pose's low byte, its ticks, and its high byte. */
extern const cw_far gb_steps;

/* Paged, by pose. Most are a pair, two sprites side by side: the x and y of the right one, then the
 * tile and attributes of the left and of the right. Any other has CW_GB_LISTED for its x, and then
 * a far reference to a gb_list. Every offset is counted back from the base plus the spread. */
extern const cw_far gb_poses;

/* `count` pieces follow it, each laid out as a gb_sprite. */
typedef struct GB_PACKED {
#if CW_GB_STREAMS
    uint8_t stream; /* or CW_GB_RESIDENT */
    uint16_t sheet; /* counted from 1 */
#endif
    uint8_t count;
} gb_list;

/* The patterns of a streamed pose. */
typedef struct GB_PACKED {
    cw_far patterns;
    uint8_t count;
} gb_sheet;
extern const cw_far gb_sheets;

extern const cw_far gb_common_patterns;
extern const cw_far gb_rooms; /* by stream: the first tile of each of its two rooms */
