/* Moves one actor past whatever the hot loop does not know: solid rectangles, changed cells, cells
 * that only some kinds avoid, and the borders of rooms. The rules are those of hot_move.c. */
#include "engine/engine.h"

#define CW_USES_BORDERS (CW_USES_ROOMS || CW_USES_BEYOND)

/* The actor that is being moved. */
static int16_t pixel[2];
static uint8_t fraction[2], size[2];
static uint8_t open_sides; /* of the bounds */
static bool wary, flying;

static const uint8_t FORWARD[2] = {CW_RIGHT, CW_DOWN}, BACKWARD[2] = {CW_LEFT, CW_UP};

CW_OUT_OF_LINE static void pick_up(cw_actor actor)
{
    pixel[CW_X] = CW_WORD(actor, X);
    pixel[CW_Y] = CW_WORD(actor, Y);
    fraction[CW_X] = CW_BYTE(actor, X_FRACTION);
    fraction[CW_Y] = CW_BYTE(actor, Y_FRACTION);
    size[CW_X] = CW_BYTE(actor, WIDTH);
    size[CW_Y] = CW_BYTE(actor, HEIGHT);
    wary = CW_USES_AVOIDING && cw_kind_wary[cw_kind_at(actor)];
    flying = CW_USES_FLYING && cw_kind_flies[cw_kind_at(actor)];
    open_sides = CW_USES_BORDERS ? cw_open_sides : 0;
}

CW_OUT_OF_LINE static void put_down(cw_actor actor)
{
    CW_SET_WORD(actor, X, pixel[CW_X]);
    CW_SET_WORD(actor, Y, pixel[CW_Y]);
    CW_BYTE(actor, X_FRACTION) = fraction[CW_X];
    CW_BYTE(actor, Y_FRACTION) = fraction[CW_Y];
    if (CW_USES_CARE)
        cw_take_care(actor);
}

CW_OUT_OF_LINE static int16_t last_pixel(uint8_t axis)
{
    return cw_last_pixel((cw_spot){pixel[axis], fraction[axis]}, size[axis]);
}

/* Looks for walls from `low` to `high` along the axis, across the whole box. Those of cells begin
 * only at grid lines. */
CW_OUT_OF_LINE static void scan(uint8_t axis, int16_t low, int16_t high, uint8_t crosses_line)
{
    uint8_t across = axis ^ 1;
    cw_wall_ahead = CW_FAR_AWAY;
    cw_wall_behind = -CW_FAR_AWAY;
    if (flying || !(crosses_line || (CW_USES_BOXES && cw_this_map.has_boxes)))
        return;
    cw_scan_low[axis] = low;
    cw_scan_high[axis] = high;
    cw_scan_low[across] = pixel[across];
    cw_scan_high[across] = last_pixel(across);
    cw_scan_walls(axis, wary);
}

/* Gives the side that met a wall, if one did. */
static uint8_t slide(uint8_t axis, cw_speed distance)
{
    int16_t old_first = pixel[axis], old_last = last_pixel(axis);
    cw_spot to = cw_spot_plus((cw_spot){old_first, fraction[axis]}, distance);
    pixel[axis] = to.pixel;
    fraction[axis] = to.fraction;
    int16_t last = last_pixel(axis);

    if (last > old_last) {
        scan(axis, old_last + 1, last, (old_last ^ last) & CW_CELL_SIZE);
        if (!(open_sides & FORWARD[axis]) && cw_bounds_end[axis] < cw_wall_ahead)
            cw_wall_ahead = cw_bounds_end[axis] > old_last ? cw_bounds_end[axis] : old_last + 1;
        if (cw_wall_ahead > last)
            return 0;
        pixel[axis] = cw_wall_ahead - size[axis];
        fraction[axis] = 0;
        return FORWARD[axis];
    }
    if (to.pixel < old_first) {
        scan(axis, to.pixel, old_first - 1, (old_first ^ to.pixel) & CW_CELL_SIZE);
        if (!(open_sides & BACKWARD[axis]) && cw_bounds_low[axis] > cw_wall_behind)
            cw_wall_behind =
                (cw_bounds_low[axis] < old_first ? cw_bounds_low[axis] : old_first) - 1;
        if (cw_wall_behind < to.pixel)
            return 0;
        pixel[axis] = cw_wall_behind + 1;
        fraction[axis] = 0;
        return BACKWARD[axis];
    }
    return 0;
}

/* Most moves take neither end of the box into another cell, and so can meet nothing new. Makes such
 * a move, or gives false. */
CW_INLINE bool coast(cw_actor actor, cw_axis axis, uint8_t index)
{
    cw_speed velocity = cw_word_at(actor, axis.velocity);
    if (!velocity)
        return true;
    if (CW_USES_BOXES && cw_this_map.has_boxes)
        return false;
    uint8_t length = CW_BYTE_AT(actor, axis.size);
    cw_spot from = cw_spot_of(actor, axis), to = cw_spot_plus(from, velocity);
    int16_t last = cw_last_pixel(to, length);
    if ((uint8_t)((from.pixel ^ to.pixel) | (cw_last_pixel(from, length) ^ last)) & CW_CELL_SIZE)
        return false;
    if (velocity < 0 ? to.pixel < cw_bounds_low[index] : last >= cw_bounds_end[index])
        return false;
    cw_set_spot(actor, axis, to);
    return true;
}

CW_OUT_OF_LINE static void move_among_walls(cw_actor actor, uint8_t note)
{
    pick_up(actor);
    if (CW_USES_BORDERS && actor == cw_player && cw_is_in_control(actor))
        open_sides |= cw_exits;
    cw_speed vy = CW_WORD(actor, VY), vx = CW_WORD(actor, VX);
    if (vy && note & CW_NOTE_Y_TO_DO && slide(CW_Y, vy))
        cw_meet_wall(actor, CW_Y_AXIS, vy);
    if (vx && slide(CW_X, vx))
        cw_meet_wall(actor, CW_X_AXIS, vx);
    put_down(actor);
}

void cw_move_carefully(cw_actor actor, uint8_t note)
{
    if (note & CW_NOTE_Y_TO_DO && !coast(actor, CW_Y_AXIS, CW_Y))
        move_among_walls(actor, note);
    else if (!coast(actor, CW_X_AXIS, CW_X))
        move_among_walls(actor, 0);
}

static uint8_t slide_far(uint8_t axis, int16_t pixels)
{
    uint8_t side = 0;
    while (pixels && !side) {
        int8_t step = (int8_t)cw_clamp(pixels, -8, 8);
        side = slide(axis, step * 256);
        pixels -= step;
    }
    return side;
}

uint8_t cw_move(cw_actor actor, int16_t dx, int16_t dy)
{
    if (!cw_alive(actor))
        return 0;
    pick_up(actor);
    if (CW_BYTE(actor, FLAGS) & CW_IS_GHOST) {
        flying = true;
        open_sides = CW_DIRECTIONS;
    }
    uint8_t sides = slide_far(CW_Y, dy);
    sides |= slide_far(CW_X, dx);
    put_down(actor);
    return sides;
}

void cw_query_actor(cw_actor actor)
{
    cw_query_x = CW_WORD(actor, X);
    cw_query_y = CW_WORD(actor, Y);
    cw_query_width = CW_BYTE(actor, WIDTH);
    cw_query_height = CW_BYTE(actor, HEIGHT);
}

/* Decides who moves the actor next: the hot loop, or this file. */
void cw_take_care(cw_actor actor)
{
    uint8_t flags = CW_BYTE(actor, FLAGS);
    if (CW_USES_ON_STEP)
        cw_knows_footing[actor] = false;
    if (flags & CW_IS_GHOST || (CW_USES_FLYING && cw_kind_flies[cw_kind_at(actor)]))
        return;
    cw_query_actor(actor);
    cw_query_width += CW_BYTE(actor, X_FRACTION) != 0;
    cw_query_height += CW_BYTE(actor, Y_FRACTION) != 0;
    bool careful = cw_cells_in_map() & ~CW_CELL_SOLID;
    CW_BYTE(actor, FLAGS) = careful ? flags | CW_IS_CAREFUL : flags & ~CW_IS_CAREFUL;
}
