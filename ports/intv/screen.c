/* The port's side of a frame. */
#include "ports/intv/video.h"

extern uint8_t cw_intv_is_pal;
void cw_intv_measure_frame(void);

void cw_port_start(void)
{
    cw_intv_measure_frame();
    if (CW_USES_SAVES)
        cw_intv_open_save();
}

uint8_t cw_port_is_50hz(void)
{
    return cw_intv_is_pal;
}

void cw_port_show_map(void)
{
    cw_intv_is_showing = 0;
    cw_intv_await_blank(CW_INTV_UPLOADS_ONLY);
    uint16_t first = cw_map_number * CW_INTV_MAP_WORDS;
    for (uint8_t i = 0; i < CW_INTV_MAP_WORDS; i++)
        cw_intv_map[i] = cw_intv_maps[first + i];
    cw_intv_load_cards();
    cw_intv_from = BACKTAB;
    cw_intv_clear(CW_INTV_ROWS * CW_INTV_COLUMNS);
    cw_intv_panel_rows = 0;
    cw_intv_lay_out();
}

void cw_port_draw(void)
{
    if (CW_USES_SAVES)
        cw_intv_flush_save();
#if CW_PANEL_ROWS
    if (cw_panel_changed || cw_panel_rows != cw_intv_panel_rows)
        cw_intv_draw_panel();
#endif
    cw_intv_scroll();
    if (CW_USES_TILE_ANIMATION)
        cw_intv_animate();
    CW_HOT(cw_intv_draw_actors)();
    cw_intv_next[2] = (uint8_t)cw_clock.ticks | 0x100;
}

void cw_port_present(void)
{
    cw_intv_await_blank(CW_INTV_PICTURE);
}

void cw_intv_upload(uint16_t from, uint16_t to, uint8_t cells)
{
    enum { CELLS_OF_CODE = 4 }; /* for each that is copied */
    uint16_t at = upload_cells_used();
    cw_intv_uploads[at] = ADDRESS_OF(cw_intv_uploaded) - cells * CELLS_OF_CODE;
    cw_intv_uploads[at + 1] = to;
    cw_intv_uploads[at + 2] = from;
    cw_intv_upload_end += CW_INTV_UPLOAD_CELLS;
}
