/* The short way along slopes and one-way floors, for a box no wider than a cell at a modest speed.
 *
 * Such a box stands on at most two cells, in the row that holds the pixel under its feet. They are
 * remembered, so that most ticks read no cell. Anything out of the ordinary (a wall, a ledge, a
 * ceiling, a changed cell) leaves the actor as it was, for careful.c.
 */
#include "engine/engine.h"

enum { FASTEST = 4, NO_GROUND = 0xFF, IN_CELL = CW_CELL_SIZE - 1 };

static uint8_t left_cells[CW_SLOTS], right_cells[CW_SLOTS]; /* if it has CW_KNOWS_FEET */

static int16_t tread_x, ground_row; /* the box's left, and the top of that row */
static uint8_t tread_span, left_cell, right_cell;

/* A changed cell has both bits. */
static bool is_unusual(uint8_t cells)
{
    return cells >= (CW_CELL_SLOPE | CW_CELL_ONEWAY) ||
           (CW_USES_AVOIDING &&
            (cells & (CW_CELL_SLOPE | CW_CELL_CARE | CW_CELL_SOLID)) == CW_CELL_CARE);
}

CW_OUT_OF_LINE static uint8_t ground_cell(int16_t x)
{
    cw_query_x = x;
    cw_query_y = ground_row;
    cw_query_width = cw_query_height = 1;
    return CW_HOT(cw_cells_under)();
}

CW_OUT_OF_LINE static void read_feet(void)
{
    right_cell = left_cell = ground_cell(tread_x);
    if (((uint8_t)tread_x & IN_CELL) + tread_span > IN_CELL)
        right_cell = ground_cell(tread_x + tread_span);
}

CW_INLINE uint8_t depth_in(uint8_t cell, uint8_t first, uint8_t last, uint8_t floors)
{
    return cell & floors                            ? 0
           : CW_USES_SLOPES && cell & CW_CELL_SLOPE ? cw_slope_depth(cell, first, last)
                                                    : NO_GROUND;
}

/* How far below the top of the row the ground is. Cells with any bit of `floors` are level with it.
 */
CW_OUT_OF_LINE static uint8_t ground_depth(uint8_t floors)
{
    uint8_t first = (uint8_t)tread_x & IN_CELL, last = first + tread_span;
    if (last <= IN_CELL)
        return depth_in(left_cell, first, last, floors);
    uint8_t left = depth_in(left_cell, first, IN_CELL, floors);
    uint8_t right = depth_in(right_cell, 0, last & IN_CELL, floors);
    return left < right ? left : right;
}

/* The front has entered a column. Gives its cells from the head down to just above the row. */
CW_OUT_OF_LINE static uint8_t cells_ahead(cw_actor actor, int16_t front)
{
    int8_t height = (uint8_t)ground_row - CW_BYTE(actor, Y);
    if (height < 1)
        height = 1;
    cw_query_x = front;
    cw_query_y = ground_row - (uint8_t)height;
    cw_query_width = 1;
    cw_query_height = (uint8_t)height;
    return CW_HOT(cw_cells_under)();
}

CW_OUT_OF_LINE static bool has_headroom(int16_t head)
{
    cw_query_x = tread_x;
    cw_query_y = head;
    cw_query_width = (uint8_t)(tread_span + 1);
    cw_query_height = 1;
    return head >= cw_bounds_low[CW_Y] &&
           !(CW_HOT(cw_cells_under)() & (CW_CELL_SOLID | CW_CELL_CARE));
}

/* Finds the ground at tread_x, from `depth` below the top of the row, and gives how far it is below
 * that: INT8_MAX if there is none, or it is not ordinary. */
CW_OUT_OF_LINE static int8_t find_ground(int8_t depth)
{
    if (is_unusual(left_cell) || is_unusual(right_cell))
        return INT8_MAX;
    uint8_t found = ground_depth(depth ? CW_CELL_SOLID : CW_CELL_SOLID | CW_CELL_ONEWAY);
    if (found != NO_GROUND)
        return found - depth;
    ground_row += CW_CELL_SIZE;
    if (depth < CW_CELL_SIZE - FASTEST || ground_row >= cw_bounds_end[CW_Y])
        return INT8_MAX;
    read_feet();
    found = ground_depth(CW_CELL_SOLID | CW_CELL_ONEWAY);
    return found == NO_GROUND || is_unusual(left_cell) || is_unusual(right_cell)
               ? INT8_MAX
               : found + CW_CELL_SIZE - depth;
}

/* On plain ground again, it is handed back to the hot loop. */
CW_OUT_OF_LINE static void keep_feet(cw_actor actor, bool has_crossed)
{
    uint8_t cells = left_cell | right_cell;
    if (has_crossed && cells & CW_CELL_SOLID && !(cells & CW_CELL_SLOPE)) {
        cw_take_care(actor);
        return;
    }
    left_cells[actor] = left_cell;
    right_cells[actor] = right_cell;
    cw_footholds[actor] = CW_STANDS | CW_KNOWS_FEET | (cells & CW_NEAR_SLOPE);
    CW_BYTE(actor, FLAGS) |= CW_IS_CAREFUL;
    if (CW_USES_ON_STEP)
        cw_knows_footing[actor] = false;
}

/* Moves an actor that was standing by `distance` across, and keeps it on the ground. */
bool cw_tread(cw_actor actor, cw_speed distance)
{
    uint8_t width = CW_BYTE(actor, WIDTH);
    uint8_t reach = (uint8_t)(distance >> 8) ^ (distance < 0 ? 0xFF : 0);
    if (width > CW_CELL_SIZE || reach++ >= FASTEST || CW_BYTE(actor, Y_FRACTION) ||
        cw_has_boxes() || (CW_USES_PLATFORMS && cw_mounts[actor]))
        return false;
    cw_spot from = cw_spot_of(actor, CW_X_AXIS), to = cw_spot_plus(from, distance);
    int16_t feet = CW_WORD(actor, Y) + CW_BYTE(actor, HEIGHT);
    int8_t depth = (uint8_t)feet & IN_CELL;
    tread_x = to.pixel;
    tread_span = width - !to.fraction;
    ground_row = feet & -CW_CELL_SIZE;

    uint8_t left_moves = ((uint8_t)from.pixel ^ (uint8_t)tread_x) & CW_CELL_SIZE;
    uint8_t right_moves =
        ((uint8_t)cw_last_pixel(from, width) ^ (uint8_t)(tread_x + tread_span)) & CW_CELL_SIZE;
    bool reads = left_moves || right_moves || !(cw_footholds[actor] & CW_KNOWS_FEET);
    if (reads) {
        if (tread_x < cw_bounds_low[CW_X] || tread_x + tread_span >= cw_bounds_end[CW_X] ||
            feet >= cw_bounds_end[CW_Y] || CW_WORD(actor, Y) < 0)
            return false;
        if (distance < 0 ? left_moves : right_moves) {
            uint8_t ahead = cells_ahead(actor, distance < 0 ? tread_x : tread_x + tread_span);
            if (ahead & CW_CELL_SOLID || is_unusual(ahead))
                return false;
            if (ahead & CW_CELL_SLOPE) {
                ground_row -= CW_CELL_SIZE;
                depth += CW_CELL_SIZE;
            }
        }
        read_feet();
    } else {
        left_cell = left_cells[actor];
        right_cell = right_cells[actor];
    }

    int8_t drop = find_ground(depth);
    if (drop > (int8_t)reach || drop < -(int8_t)reach)
        return false;
    int16_t head = CW_WORD(actor, Y) + drop;
    if (drop < 0 && ((uint8_t)head ^ CW_BYTE(actor, Y)) & CW_CELL_SIZE && !has_headroom(head))
        return false;
    cw_set_spot(actor, CW_X_AXIS, to);
    CW_SET_WORD(actor, Y, head);
    keep_feet(actor, reads);
    return true;
}
