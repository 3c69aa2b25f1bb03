/* Keeps the ring of blocks in step with the screen, changed cells included.
 *
 * The screen touches 11 x 10 of the ring's 16 x 16 blocks, so a few strips on any side can be drawn
 * while the last picture still shows. One more column and row are kept drawn, on the sides that the
 * screen is nearest to, so that a strip can wait up to 8 px for a frame with time to spare.
 */
#include "ports/gb/video.h"

enum { FURTHEST_STEP = 64, PLAY = 32 }; /* px */
enum { LAST_LINE_TO_START = 100 };      /* a strip takes up to 25 lines, and changed cells more */

/* The first block that is drawn. */
static int16_t left, top;
/* Where blocks go: the ring, or the spare screen, in which they lie `lowered` rows further down. */
static uint8_t page, lowered, rows;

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
        (uint16_t)((row >> CELLS_SHIFT) - top) >= rows)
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

/* The pixel at which block (left, top) starts, and the screen's from there. */
static int16_t corner_x, corner_y, inset_x, inset_y;

static __attribute__((noinline)) void step_across(uint8_t forward)
{
    draw_column(forward ? left++ + CW_GB_COLUMNS : --left);
    corner_x = left * 16;
    inset_x = gb_screen_x - corner_x;
}

static __attribute__((noinline)) void step_down(uint8_t forward)
{
    draw_row(forward ? top++ + CW_GB_ROWS : --top);
    corner_y = top * 16;
    inset_y = gb_screen_y - corner_y;
}

static __attribute__((noinline)) uint8_t catch_up(void)
{
    if ((uint16_t)(inset_x + FURTHEST_STEP) >= PLAY + 2 * FURTHEST_STEP ||
        (uint16_t)(inset_y + FURTHEST_STEP) >= PLAY + 2 * FURTHEST_STEP)
        return 0;
    while ((uint16_t)inset_x >= PLAY)
        step_across(inset_x > 0);
    while ((uint16_t)inset_y >= PLAY)
        step_down(inset_y > 0);
    inset_x = inset_y = PLAY / 2; /* one more strip could be where the last picture is */
    cw_effort |= 2;
    return 1;
}

uint8_t gb_scroll(void)
{
    gb_next.scroll_x = gb_screen_x;
    gb_next.scroll_y = gb_screen_y;
    inset_x = gb_screen_x - corner_x;
    inset_y = gb_screen_y - corner_y;
    return (uint16_t)(inset_x | inset_y) < PLAY || catch_up();
}

/* Draws a strip that may soon be needed. */
__attribute__((noinline)) void cw_port_use_spare_time(void)
{
    uint8_t across = (uint8_t)inset_x - PLAY / 4, down = (uint8_t)inset_y - PLAY / 4;
    if ((across | down) < PLAY / 2 || GB_LINE > LAST_LINE_TO_START)
        return;
    if (across >= PLAY / 2)
        step_across(across < PLAY);
    else
        step_down(down < PLAY);
}

/* The spare screen has no room for the row ahead. */
void gb_draw_screen(uint8_t spare)
{
    corner_x = (gb_screen_x - PLAY / 4) & ~15;
    corner_y = (gb_screen_y - (spare ? 0 : PLAY / 4)) & ~15;
    left = corner_x >> 4;
    top = corner_y >> 4;
    inset_x = inset_y = PLAY / 2;
    page = (spare ? GB_WINDOW : GB_RING) >> 8;
    lowered = spare ? GB_SPARE_ROW / 2 - top : 0;
    rows = CW_GB_ROWS - spare;
    for (uint8_t row = 0; row < rows; row++) {
        aim(left, top + row);
        CW_HOT(gb_draw_row)();
    }
    draw_all_changes();
    gb_next.scroll_x = gb_screen_x;
    gb_next.scroll_y = gb_screen_y + (lowered << 4);
    gb_next.control = (gb_next.control & ~GB_LCD_SECOND_MAP) | (spare ? GB_LCD_SECOND_MAP : 0);
}
