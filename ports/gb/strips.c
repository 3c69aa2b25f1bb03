/* The twins of the routines that draw the map. */
#include "ports/gb/video.h"

CW_SHARED cw_far gb_block_rows;
CW_SHARED int16_t gb_strip_column, gb_strip_row;
CW_SHARED uint16_t gb_block;

static void draw(uint16_t block, uint16_t at)
{
    for (uint8_t quarter = 0; quarter < 4; quarter++) {
        uint8_t tile, palette;
        cw_read(&tile, &gb_area.blocks, block + ((1 + quarter) << 8), 1);
        cw_read(&palette, &gb_area.blocks, tile, 1);
        gb_video_at = at + (quarter & 1) + (quarter & 2) * 16;
        gb_put_tile(tile);
        gb_put_palette(palette);
    }
}

static uint16_t block_at(int16_t column, int16_t row)
{
    enum { SIZE = 1 + CW_GB_WIDE_BLOCKS };
    cw_far blocks;
    uint16_t block = 0;
    cw_read(&blocks, &gb_block_rows, row * CW_ROW_ENTRY_SIZE, sizeof blocks);
    cw_read(&block, &blocks, column * SIZE, SIZE);
    return block;
}

void gb_draw_row_twin(void)
{
    uint16_t at = gb_video_at;
    for (uint8_t i = 0; i < CW_GB_COLUMNS; i++)
        draw(block_at(gb_strip_column + i, gb_strip_row), (at & ~31) | ((at + i * 2) & 31));
}

void gb_draw_column_twin(void)
{
    uint16_t at = gb_video_at;
    for (uint8_t i = 0; i < CW_GB_ROWS; i++)
        draw(block_at(gb_strip_column, gb_strip_row + i), (at & ~1023) | ((at + i * 64) & 1023));
}

void gb_draw_block_twin(void)
{
    draw(gb_block, gb_video_at);
}
