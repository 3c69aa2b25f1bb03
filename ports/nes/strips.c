/* The twins of strips.s. */
#include "ports/nes/strips.h"

CW_SHARED cw_far cw_layout, cw_blocks;
CW_SHARED uint16_t cw_block_count, cw_strip_x, cw_strip_y;
CW_SHARED uint8_t cw_ring_rows, cw_strip_ring_row;

CW_OUTLINED static void fill(uint8_t entry, uint16_t x, uint16_t y, bool downward)
{
    static cw_far row;
    static uint16_t number;
    static uint8_t block[sizeof(cw_block)];
    enum { NUMBER_SIZE = CW_NES_WIDE_BLOCKS ? 2 : 1 };

    cw_read(&row, &cw_layout, y * sizeof row, sizeof row);
    cw_read(&number, &row, x * NUMBER_SIZE, NUMBER_SIZE);
    for (uint8_t table = 0; table < sizeof block; table++)
        cw_read(&block[table], &cw_blocks, table * cw_block_count + number, 1);
    cw_strip_first[entry] = block[0];
    cw_strip_second[entry] = block[downward ? 2 : 1];
    cw_strip_first[entry + CW_STRIP_LOWER] = block[downward ? 1 : 2];
    cw_strip_second[entry + CW_STRIP_LOWER] = block[3];
    cw_strip_palettes[entry] = block[4];
}

void cw_fill_row_twin(void)
{
    for (uint8_t i = 0; i < CW_STRIP_WIDTH; i++)
        fill(i, cw_strip_x + i, cw_strip_y, false);
}

void cw_fill_column_twin(void)
{
    for (uint8_t i = 0; i < cw_ring_rows; i++)
        fill(CW_STRIP_COLUMN + cw_ring_row_below(cw_strip_ring_row, i), cw_strip_x, cw_strip_y + i,
             true);
}

CW_OUTLINED uint8_t cw_paint(uint8_t column, uint8_t ring_row, uint8_t palette)
{
    uint8_t index = (ring_row & 14) << 3 | (column & 31) >> 1;
    uint8_t bits = (column & 1 ? 0xCC : 0x33) & (ring_row & 1 ? 0xF0 : 0x0F);
    cw_attributes[index] = (cw_attributes[index] & ~bits) | (palette & bits);
    return index;
}

void cw_colour_row_twin(void)
{
    for (uint8_t i = 0; i < CW_STRIP_WIDTH; i++)
        cw_paint(cw_strip_x + i, cw_strip_ring_row, cw_strip_palettes[i]);
}

void cw_colour_column_twin(void)
{
    for (uint8_t row = 0; row < cw_ring_rows; row++)
        cw_paint(cw_strip_x, row, cw_strip_palettes[CW_STRIP_COLUMN + row]);
}
