/* The lines at which the IRQ changes the picture, in a game with a panel. From the top:
 *
 *     the screen starts      scenery on, at the view
 *     the ring ends          back to its first row, past the rows that hold the panel
 *     the view ends          scenery off, if the panel does not fill its room
 *     the panel starts       sprites off
 *     the screen ends        scenery off
 *
 * There are two lists, since a late frame is drawn from one while the other is being written.
 */
#include "ports/nes/strips.h"

enum { SCENERY = 0x08, SPRITES = 0x10, BOTTOM = CW_TOP_LINE + CW_SCREEN_HEIGHT, LAST_LINE = 240 };

#if CW_PANEL_ROWS
CW_SHARED
#endif
/* What to write to the PPU, and the lines until the next split, or 0. */
uint8_t cw_split_table[2 * CW_MOST_SPLITS], cw_split_y[2 * CW_MOST_SPLITS],
    cw_split_x[2 * CW_MOST_SPLITS], cw_split_low[2 * CW_MOST_SPLITS],
    cw_split_mask[2 * CW_MOST_SPLITS], cw_split_gap[2 * CW_MOST_SPLITS];

static uint8_t next, last_line;

/* `table` is 0 or 4, and `column` is x / 8. */
CW_INLINE void aim(uint8_t table, uint8_t x, uint8_t column, uint8_t y)
{
    cw_split_table[next] = table;
    cw_split_x[next] = x;
    cw_split_y[next] = y;
    cw_split_low[next] = (uint8_t)((y & 0x38) << 2) | column;
}

CW_INLINE void add(uint8_t line, uint8_t mask)
{
    cw_split_gap[next++] = line - last_line;
    cw_split_mask[next] = mask;
    last_line = line;
}

CW_OUTLINED static void plan(void)
{
    next = cw_picture.split = CW_MOST_SPLITS - cw_picture.split;
    uint8_t table = cw_picture.control & 1 ? 4 : 0, x = cw_picture.scroll_x, column = x >> 3;
    uint8_t y = cw_top_ring_row << 4 | (cw_scroll_y & 15);
    last_line = CW_TOP_LINE;
    cw_split_mask[next] = SCENERY | SPRITES;
    aim(table, x, column, y);

    uint8_t panel_top = BOTTOM - cw_panel_shown * 8, room_top = BOTTOM - cw_panel_room * 8;
    uint8_t view_end = panel_top < room_top ? panel_top : room_top;
    uint8_t ring_left = cw_ring_rows * 16 - y;
    if (cw_panel_room && ring_left < (uint8_t)(view_end - CW_TOP_LINE)) {
        add(CW_TOP_LINE + ring_left, SCENERY | SPRITES);
        aim(table, x, column, 0);
    }
    if (view_end != panel_top)
        add(view_end, SPRITES);
    if (cw_panel_shown) {
        uint8_t hidden = cw_panel_tile_x - 1; /* the clipped column */
        add(panel_top, SCENERY);
        aim(hidden & 32 ? 4 : 0, hidden << 3, hidden & 31, cw_panel_tile_y << 3);
        add(BOTTOM, SPRITES);
    }
    cw_split_gap[next] = 0;
    cw_sprite_floor = (view_end == BOTTOM ? LAST_LINE : view_end) - 1;
}

void cw_plan_splits(void)
{
    static uint16_t planned_x, planned_y;
    static uint8_t planned_rows;
    if (cw_picture.visible && cw_scroll_x == planned_x && cw_scroll_y == planned_y &&
        cw_panel_shown == planned_rows)
        return;
    planned_x = cw_scroll_x;
    planned_y = cw_scroll_y;
    planned_rows = cw_panel_shown;
    plan();
}
