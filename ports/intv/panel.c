/* The panel: its rows are the screen's last, one card a glyph. Of more than fit, the last show. */
#include "ports/intv/video.h"

uint8_t cw_intv_panel_rows;

#if CW_PANEL_ROWS
static void write_row(uint8_t row)
{
    uint8_t from_end = cw_intv_panel_rows - row;
    cw_intv_from = BACKTAB + (CW_INTV_ROWS - from_end) * CW_INTV_COLUMNS;
    if (row < cw_intv_panel_rows && from_end <= CW_INTV_ROWS)
        cw_intv_write_row(row);
    cw_panel_stale[row] = 0;
}

__attribute__((noinline)) static void resize(void)
{
    uint8_t old = cw_intv_panel_rows < CW_INTV_ROWS ? cw_intv_panel_rows : CW_INTV_ROWS;
    cw_intv_panel_rows = cw_panel_rows;
    if (old > cw_panel_rows) {
        cw_intv_from = BACKTAB + (CW_INTV_ROWS - old) * CW_INTV_COLUMNS;
        cw_intv_clear((old - cw_panel_rows) * CW_INTV_COLUMNS);
    }
    for (uint8_t row = 0; row < cw_panel_rows; row++)
        write_row(row);
    cw_intv_lay_out();
}

void cw_intv_draw_panel(void)
{
    if (cw_panel_rows != cw_intv_panel_rows) {
        resize();
        return;
    }
    for (uint8_t row = 0; row < CW_PANEL_ROWS; row++) {
        if (!cw_panel_stale[row])
            continue;
        write_row(row);
        if (row < cw_panel_rows) {
            cw_effort++;
            return;
        }
    }
    cw_panel_changed = 0;
}
#endif
