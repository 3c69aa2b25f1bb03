/* Strips: the rows and columns of 16 px blocks in which a map reaches the nametables.
 *
 * The two nametables are 32 blocks wide together, and layout column x always lies at x & 31. Their
 * first nes_ring_rows rows are a ring, which holds just the rows that the screen spans.
 *
 * One row and one column can be under way at once, in the same arrays. A row's blocks start at
 * entry 0, from the left. A column's start at CW_STRIP_COLUMN, by ring row. A block is its entry of
 * `first` and `second`, and then the entry CW_STRIP_LOWER later: its tiles in the order in which
 * the PPU takes them, across for a row and down for a column.
 */
#pragma once

#include "ports/nes/video.h"

extern uint8_t nes_strip_first[], nes_strip_second[], nes_strip_palettes[];

/* A copy of the attribute bytes: 8 rows, each 8 of the first nametable and 8 of the second. */
extern uint8_t nes_attributes[128];

extern cw_far nes_layout, nes_blocks;
extern uint16_t nes_block_count;
extern uint8_t nes_ring_rows;

/* The strip's first block: where it is in the layout, and its ring row. */
extern uint16_t nes_strip_x, nes_strip_y;
extern uint8_t nes_strip_ring_row;

/* Looks the strip's blocks up. */
void nes_fill_row(void), nes_fill_row_twin(void);
void nes_fill_column(void), nes_fill_column_twin(void);

/* Copies its palettes to nes_attributes. */
void nes_colour_row(void), nes_colour_row_twin(void);
void nes_colour_column(void), nes_colour_column_twin(void);

/* Leaves it for the NMI, or for nes_flush. */
void nes_send_row(void), nes_send_column(void);

/* Sets one block's palette in nes_attributes, and gives the index of its byte. */
uint8_t nes_paint(uint8_t column, uint8_t ring_row, uint8_t palette);

/* The ring row that is `rows` below another. */
CW_INLINE uint8_t nes_ring_row_below(uint8_t ring_row, uint8_t rows)
{
    uint8_t row = ring_row + rows;
    return row < nes_ring_rows ? row : row - nes_ring_rows;
}

/* Of a tile; columns count through both nametables. */
CW_INLINE uint16_t nes_tile_address(uint8_t column, uint8_t row)
{
    return NES_NAMETABLES | (column & 32 ? NES_SECOND_NAMETABLE : 0) | row << 5 | (column & 31);
}

/* Of a byte of nes_attributes. */
CW_INLINE uint16_t nes_attribute_address(uint8_t index)
{
    return NES_ATTRIBUTES | (index & 8 ? NES_SECOND_NAMETABLE : 0) | (index >> 1 & 0x38) |
           (index & 7);
}
