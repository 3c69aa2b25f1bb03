/* Slopes. A box rests on the highest ground beneath it, so it is never inside a slope.
 *
 * The build sees to it that a slope has a solid under it, and at its high end a solid or the other
 * side of a peak. So only the lowest row of cells in a box can hold one, and only from above or
 * from its low end. Along a slope the box moves across, and then up or down to meet the ground.
 */
#include "engine/engine.h"

uint8_t cw_slope_depth(uint8_t cell, uint8_t first, uint8_t last)
{
    uint8_t along = cell & CW_SLOPE_SINKS ? CW_CELL_SIZE - 1 - first : last;
    along += (uint8_t)((cell & CW_SLOPE_PIECE) << (CW_CELL_SHIFT - 1));
    if (cell & CW_SLOPE_OVER_2)
        along >>= 1;
    if (cell & CW_SLOPE_OVER_4)
        along >>= 2;
    return CW_CELL_SIZE - 1 - along;
}

/* The first pixel of the highest slope along the query's top row of cells, or CW_FAR_AWAY. */
int16_t cw_slope_top(void)
{
    cw_read_row();
    uint8_t least = CW_CELL_SIZE, first = cw_row_low & (CW_CELL_SIZE - 1);
    for (uint8_t i = 0, left = cw_row_length; left--; i++, first = 0) {
        uint8_t cell = cw_row[i];
        if (!(cell & CW_CELL_SLOPE))
            continue;
        uint8_t depth =
            cw_slope_depth(cell, first, left ? CW_CELL_SIZE - 1 : cw_row_high & (CW_CELL_SIZE - 1));
        if (depth < least)
            least = depth;
    }
    return least == CW_CELL_SIZE ? CW_FAR_AWAY : (cw_query_y & -CW_CELL_SIZE) + least;
}

/* Brings the mover down to ground that is at most `reach` px below, or leaves it where it is. */
bool cw_settle(uint8_t reach)
{
    static cw_placing before;
    before = cw_mover.at;
    if (cw_slide_down((reach < 8 ? reach + 1 : 8) * 256) || (reach >= 8 && cw_slide_down(256)))
        return true;
    cw_mover.at = before;
    return false;
}

static void stand_on_slope(int16_t top)
{
    cw_mover.at.pixel[CW_Y] = top - cw_mover.size[CW_Y];
    cw_mover.at.last[CW_Y] = top - 1;
    cw_mover.at.fraction[CW_Y] = 0;
    cw_mover.floor = CW_CELL_SLOPE;
    cw_mover.stands = true;
}

/* Lifts the mover out of a slope. Only what falls can climb one, and only with room overhead. */
CW_OUT_OF_LINE static bool rise_to(int16_t top)
{
    uint8_t head = cw_mover.at.pixel[CW_Y];
    uint8_t lift = head + cw_mover.size[CW_Y] - top;
    if (!cw_mover.falls || lift > 8)
        return false;
    bool may_bump = ((uint8_t)(head - lift) ^ head) & CW_CELL_SIZE || cw_has_boxes();
    if (may_bump && cw_slide_down(-(lift * 256 + cw_mover.at.fraction[CW_Y])))
        return false;
    stand_on_slope(top);
    return true;
}

/* After a move across of `reach` px, with `top` the highest slope in its own lowest row. */
CW_OUT_OF_LINE static void follow_ground(int16_t top, uint8_t reach)
{
    if ((uint16_t)(top - cw_mover.at.last[CW_Y] - 1) <= reach && !cw_has_boxes())
        stand_on_slope(top);
    else
        cw_settle(reach);
}

CW_OUT_OF_LINE static int16_t slope_under_mover(void)
{
    cw_query_mover_row(cw_mover.at.last[CW_Y]);
    return cw_slope_top();
}

uint8_t cw_slide_over_slopes(cw_speed distance)
{
    static cw_placing before;
    uint8_t toward = distance < 0 ? CW_LEFT : CW_RIGHT;
    uint8_t reach = (uint16_t)((distance < 0 ? -distance : distance) + 255) >> 8;
    for (;;) {
        before = cw_mover.at;
        uint8_t side = cw_slide_across(distance);
        if (!(cw_mover.seen & CW_CELL_SLOPE))
            return side;
        int16_t top = slope_under_mover();
        if (top > cw_mover.at.last[CW_Y]) {
            if (cw_mover.stands)
                follow_ground(top, reach);
            return side;
        }
        if (!rise_to(top)) {
            cw_mover.at = before;
            cw_mover.floor = 0;
            return toward;
        }
        if (!side)
            return 0;
        /* The wall was the solid at the slope's high end, and now the box is above it. */
        distance -=
            (int8_t)(cw_mover.at.pixel[CW_X] - before.pixel[CW_X]) * 256 - before.fraction[CW_X];
    }
}
