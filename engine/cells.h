/* What a map is to the simulation: one byte a cell, in ROM, under a few changes in RAM.
 *
 * A cell is 1 << CW_CELL_SHIFT px a side, 8 or 16, in every map of a game. Its lowest bit says that
 * it is solid, and the rest is its type. Type 0 is plain. The build gives odd numbers to the types
 * that motion must mind: an actor that enters one is moved by the careful C until it has left.
 *
 * In a game with CW_USES_SHAPES the top two bits give a cell's shape instead, so that they show in
 * an OR of cells. A slope has no type: its other bits say which it is.
 */
#pragma once

#include "engine/far.h"

#define CW_CELL_SOLID 0x01
#define CW_CELL_CARE 0x02    /* the bit that odd types have */
#define CW_CELL_PARTIAL 0x02 /* type 1: a solid rectangle covers some of it */
#define CW_CELL_CHANGED 0xFE /* never in ROM: what the hot loops see where a change may be */
#define CW_MOST_CELL_TYPES (CW_CELL_CHANGED >> 1)

#define CW_CELL_ONEWAY 0x40 /* its top is a floor to what falls on it */
#define CW_CELL_SLOPE 0x80
#define CW_SLOPE_SINKS 0x20  /* toward the right */
#define CW_SLOPE_OVER_4 0x10 /* it takes that many cells to rise by one */
#define CW_SLOPE_OVER_2 0x08
#define CW_SLOPE_PIECE 0x06 /* twice the number of those that lie toward its low end */
#define CW_MOST_SHAPED_TYPES (CW_CELL_ONEWAY >> 1)

static inline uint8_t cw_shaped_type_of(uint8_t cell)
{
    return cell & CW_CELL_SLOPE ? 0 : (cell & ~CW_CELL_ONEWAY) >> 1;
}

/* The table of rows, at row 0. An entry is four bytes: a far reference to the row's cell 0, and a
 * spare. There is a row above the first and below the last, and each row has a cell before the
 * first and after the last. Rows share the table's bank unless the map is very large. */
extern cw_far cw_cell_rows;
#define CW_ROW_ENTRY_SIZE 4

/* With CW_USES_CELL_CHANGES: not 0 at the CW_CHANGE_HASH of each cell whose change
 * matters to motion. */
extern uint8_t cw_changes_near[256];
#define CW_CHANGE_HASH(column, row) ((uint8_t)((row) << 4) | ((column)&15))

/* The changed cells of the current map. Each has the byte that it now is. */
extern uint8_t cw_change_count;
extern uint16_t cw_change_column[], cw_change_row[];
extern uint8_t cw_change_cell[];

/* As in ROM. */
uint8_t cw_original_cell(int16_t column, int16_t row);
