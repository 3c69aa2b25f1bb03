/* Keeps the ring of blocks in step with the screen, changed cells included.
 *
 * The screen touches 11 x 10 of the ring's 16 x 16 blocks, so a few strips on any side can be drawn
 * while the last picture still shows.
 */
#include "ports/gb/video.h"

enum { MOST_STRIPS = 4 };

/* The first block that is drawn. */
static int16_t left, top;
/* Where blocks go: the ring, or the spare screen, in which they lie `lowered` rows further down. */
static uint8_t page, lowered;

static uint16_t place_of(uint8_t column, uint8_t row)
{
    row += lowered;
    uint8_t high = page | (row >> 2 & 3), low = row << 6 | (column << 1 & 31);
    return high << 8 | low;
}

#if CW_USES_CELL_CHANGES
enum { CELLS_SHIFT = 4 - CW_CELL_SHIFT, MOST_WAITING = 16 };

/* Changes that wait for their picture. A count above the most means all of them. */
static uint8_t waiting[MOST_WAITING], waiting_count;

static void draw_change(uint8_t change)
{
    uint16_t column = cw_change_column[change], row = cw_change_row[change];
    if ((uint16_t)((column >> CELLS_SHIFT) - left) >= CW_GB_COLUMNS ||
        (uint16_t)((row >> CELLS_SHIFT) - top) >= CW_GB_ROWS)
        return;
    gb_stamp stamp;
    cw_read(&stamp, &gb_area.stamps, (cw_change_cell[change] >> 1) * sizeof stamp, sizeof stamp);
    gb_video_at = place_of(column >> CELLS_SHIFT, row >> CELLS_SHIFT);
    if (CELLS_SHIFT) {
        gb_video_at += (column & 1) + (row & 1) * 32;
        gb_put_tile(stamp.tile);
        gb_put_palette(stamp.palette);
    } else {
        gb_block = stamp.block;
        CW_HOT(gb_draw_block)();
    }
}

static void draw_all_changes(void)
{
    for (uint8_t change = 0; change < cw_change_count; change++)
        draw_change(change);
}

/* Those whose column, or row, may be in the strip at `line`. */
static void draw_changes_along(const uint16_t *lines, uint8_t line)
{
    line <<= CELLS_SHIFT;
    for (uint8_t change = 0; change < cw_change_count; change++)
        if ((uint8_t)((uint8_t)lines[change] - line) < 1 << CELLS_SHIFT)
            draw_change(change);
}

void cw_port_show_change(uint8_t change)
{
    if (waiting_count < MOST_WAITING)
        waiting[waiting_count] = change;
    if (waiting_count <= MOST_WAITING)
        waiting_count++;
}

void gb_show_changes(void)
{
    if (waiting_count > MOST_WAITING)
        draw_all_changes();
    else
        for (uint8_t i = 0; i < waiting_count; i++)
            if (waiting[i] < cw_change_count)
                draw_change(waiting[i]);
    waiting_count = 0;
}
#else
#define draw_all_changes() ((void)0)
#define draw_changes_along(lines, line) ((void)0)
#endif

static void aim(int16_t column, int16_t row)
{
    gb_strip_column = column;
    gb_strip_row = row;
    gb_video_at = place_of(column, row);
}

static void draw_column(int16_t column)
{
    aim(column, top);
    CW_HOT(gb_draw_column)();
    draw_changes_along(cw_change_column, column);
}

static void draw_row(int16_t row)
{
    aim(left, row);
    CW_HOT(gb_draw_row)();
    draw_changes_along(cw_change_row, row);
}

/* The pixel at which block (left, top) starts. */
static int16_t corner_x, corner_y;

static void follow_screen(void)
{
    corner_x = gb_screen_x & ~15;
    corner_y = gb_screen_y & ~15;
    left = corner_x >> 4;
    top = corner_y >> 4;
}

static __attribute__((noinline)) uint8_t draw_strips(void)
{
    int16_t old_left = left, old_top = top;
    follow_screen();
    if ((uint16_t)(left - old_left + MOST_STRIPS) > 2 * MOST_STRIPS ||
        (uint16_t)(top - old_top + MOST_STRIPS) > 2 * MOST_STRIPS)
        return 0;
    for (; old_left < left; old_left++)
        draw_column(old_left + CW_GB_COLUMNS);
    while (old_left > left)
        draw_column(--old_left);
    for (; old_top < top; old_top++)
        draw_row(old_top + CW_GB_ROWS);
    while (old_top > top)
        draw_row(--old_top);
    return 1;
}

uint8_t gb_scroll(void)
{
    gb_next.scroll_x = gb_screen_x;
    gb_next.scroll_y = gb_screen_y;
    if ((int16_t)(gb_screen_x & ~15) == corner_x && (int16_t)(gb_screen_y & ~15) == corner_y)
        return 1;
    return draw_strips();
}

void gb_draw_screen(uint8_t spare)
{
    follow_screen();
    page = (spare ? GB_WINDOW : GB_RING) >> 8;
    lowered = spare ? GB_SPARE_ROW / 2 - top : 0;
    for (uint8_t row = 0; row < CW_GB_ROWS; row++) {
        aim(left, top + row);
        CW_HOT(gb_draw_row)();
    }
    draw_all_changes();
    gb_next.scroll_x = gb_screen_x;
    gb_next.scroll_y = gb_screen_y + (lowered << 4);
    gb_next.control = (gb_next.control & ~GB_LCD_SECOND_MAP) | (spare ? GB_LCD_SECOND_MAP : 0);
}
