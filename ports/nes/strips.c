/* The twins of strips.s. */
#include "ports/nes/strips.h"

CW_SHARED cw_far nes_layout, nes_blocks;
CW_SHARED uint16_t nes_block_count, nes_strip_x, nes_strip_y;
CW_SHARED uint8_t nes_ring_rows, nes_strip_ring_row;

NES_OUTLINED static void fill(uint8_t entry, uint16_t x, uint16_t y, bool downward)
{
    static cw_far row;
    static uint16_t number;
    static uint8_t block[sizeof(nes_block)];
    enum { NUMBER_SIZE = CW_NES_WIDE_BLOCKS ? 2 : 1 };

    cw_read(&row, &nes_layout, y * sizeof row, sizeof row);
    cw_read(&number, &row, x * NUMBER_SIZE, NUMBER_SIZE);
    for (uint8_t table = 0; table < sizeof block; table++)
        cw_read(&block[table], &nes_blocks, table * nes_block_count + number, 1);
    nes_strip_first[entry] = block[0];
    nes_strip_second[entry] = block[downward ? 2 : 1];
    nes_strip_first[entry + CW_STRIP_LOWER] = block[downward ? 1 : 2];
    nes_strip_second[entry + CW_STRIP_LOWER] = block[3];
    nes_strip_palettes[entry] = block[4];
}

void nes_fill_row_twin(void)
{
    for (uint8_t i = 0; i < CW_STRIP_WIDTH; i++)
        fill(i, nes_strip_x + i, nes_strip_y, false);
}

void nes_fill_column_twin(void)
{
    for (uint8_t i = 0; i < nes_ring_rows; i++)
        fill(CW_STRIP_COLUMN + nes_ring_row_below(nes_strip_ring_row, i), nes_strip_x,
             nes_strip_y + i, true);
}

NES_OUTLINED uint8_t nes_paint(uint8_t column, uint8_t ring_row, uint8_t palette)
{
    uint8_t index = (ring_row & 14) << 3 | (column & 31) >> 1;
    uint8_t bits = (column & 1 ? 0xCC : 0x33) & (ring_row & 1 ? 0xF0 : 0x0F);
    nes_attributes[index] = (nes_attributes[index] & ~bits) | (palette & bits);
    return index;
}

void nes_colour_row_twin(void)
{
    for (uint8_t i = 0; i < CW_STRIP_WIDTH; i++)
        nes_paint(nes_strip_x + i, nes_strip_ring_row, nes_strip_palettes[i]);
}

void nes_colour_column_twin(void)
{
    for (uint8_t row = 0; row < nes_ring_rows; row++)
        nes_paint(nes_strip_x, row, nes_strip_palettes[CW_STRIP_COLUMN + row]);
}
