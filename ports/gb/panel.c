/* The panel is the window layer. A line interrupt hides the sprites from its top down. */
#include "ports/gb/video.h"

#if CW_PANEL_ROWS
uint8_t gb_panel_rows;

static __attribute__((noinline)) void resize(void)
{
    for (uint8_t row = gb_panel_rows; row < cw_panel_rows; row++)
        if (cw_panel_stale[row])
            return;
    gb_panel_rows = cw_panel_rows;
    gb_next.panel_top = CW_SCREEN_HEIGHT - gb_panel_rows * 8;
    gb_next.control &= ~(GB_LCD_WINDOW | GB_LCD_SPRITES);
    if (gb_panel_rows)
        gb_next.control |= GB_LCD_WINDOW;
    if (gb_next.panel_top)
        gb_next.control |= GB_LCD_SPRITES;
}

void gb_place_panel(void)
{
    if (gb_panel_rows != cw_panel_rows)
        resize();
}

/* It goes on from where it stopped, so that rows which change on every tick hold up no others. */
void gb_send_panel(uint8_t most_rows)
{
    static uint8_t row;
    for (uint8_t left = CW_PANEL_ROWS; left; left--, row = row == CW_PANEL_ROWS - 1 ? 0 : row + 1) {
        if (!cw_panel_stale[row])
            continue;
        if (!most_rows--)
            return;
        cw_panel_stale[row] = 0;
        cw_copy_to = cw_panel[row];
        gb_video_at = GB_WINDOW + row * 32;
        gb_put_glyphs(gb_area.glyph_palette);
    }
    cw_panel_changed = row = 0;
}

void gb_spoil_panel(uint8_t first_row)
{
    for (uint8_t row = first_row; row < CW_PANEL_ROWS; row++)
        cw_panel_stale[row] = cw_panel_changed = 1;
}
#endif
