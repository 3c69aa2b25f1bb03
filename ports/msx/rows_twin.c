/* The twin of rows.s. */
#include "ports/msx/video.h"

static void repeat(uint8_t tile, uint8_t count)
{
    for (; count; count--)
        cw_msx_put(tile);
}

static void write_row(const NameTable *table, uint8_t row)
{
    if (is_dark_row(table, row)) {
        repeat(CW_MSX_BLACK_TILE, CW_MSX_COLUMNS);
        return;
    }
#if CW_PANEL_ROWS
    uint8_t panel_top = CW_MSX_ROWS - table->panel_rows;
    if (row >= panel_top) {
        repeat(0, (CW_MSX_COLUMNS - CW_PANEL_COLUMNS) / 2);
        for (uint8_t column = 0; column < CW_PANEL_COLUMNS; column++)
            cw_msx_put(cw_panel[row - panel_top][column]);
        repeat(0, (CW_MSX_COLUMNS - CW_PANEL_COLUMNS) / 2);
        return;
    }
#endif
    uint8_t row_of_view = row - cw_msx_top;
    if (row_of_view >= cw_msx_height) {
        repeat(cw_msx_border_tile, CW_MSX_COLUMNS);
        return;
    }
    cw_far entries = {table->row_entry, cw_msx_rows.bank};
    cw_read(&cw_msx_from, &entries, row_of_view * ROW_ENTRY_SIZE, sizeof cw_msx_from);
    cw_msx_from.address += table->column;
    repeat(cw_msx_border_tile, cw_msx_left);
    cw_msx_send(cw_msx_width);
    repeat(cw_msx_border_tile, CW_MSX_COLUMNS - cw_msx_left - cw_msx_width);
}

void cw_msx_write_rows_twin(void)
{
    vdp_write_at(cw_msx_tables[BACK].address + cw_msx_row * CW_MSX_COLUMNS);
    do
        write_row(&cw_msx_tables[BACK], cw_msx_row++);
    while (!cw_msx_blanked && cw_msx_row != CW_MSX_ROWS);
}
