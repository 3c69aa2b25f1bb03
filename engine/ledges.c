/* Turning round at a ledge. The ground is looked at once for each column that the front enters. */
#include "engine/engine.h"

static uint8_t ledge_marks[CW_SLOTS]; /* the low byte of a pixel in the column last looked at */

#define GROUND (CW_USES_SHAPES ? CW_CELL_SOLID | CW_CELL_ONEWAY | CW_CELL_SLOPE : CW_CELL_SOLID)

CW_OUT_OF_LINE static uint8_t cells_below(cw_actor actor, int16_t x, uint8_t width, uint8_t depth)
{
    cw_query_x = x;
    cw_query_y = cw_y(actor) + cw_height(actor);
    cw_query_width = width;
    cw_query_height = depth;
    uint8_t cells = cw_cells_in_map();
    return cells == CW_CELL_CHANGED ? cw_cells_exactly(false) : cells;
}

CW_OUT_OF_LINE static bool has_ground_at(cw_actor actor, int16_t x)
{
    if (CW_USES_PLATFORMS && cw_mounts[actor] &&
        (uint16_t)(x - cw_x(cw_mounts[actor] - 1)) < cw_width(cw_mounts[actor] - 1))
        return true;
    uint8_t cells = cells_below(actor, x, 1, 1), width = cw_width(actor);
    if (cells & GROUND)
        return true;
    if (CW_USES_BOXES && cells & CW_CELL_CARE &&
        !cw_is_free(x, cw_y(actor) + cw_height(actor), 1, 1))
        return true;
    /* Going downhill, the front is as far above the ground as the box is wide. */
    return CW_USES_SLOPES && cells_below(actor, cw_x(actor), width, 1) & CW_CELL_SLOPE &&
           cells_below(actor, x, 1, width + 8 < CW_LARGEST_QUERY ? width + 8 : width) & GROUND;
}

CW_OUT_OF_LINE static void turn_at_ledge(cw_actor actor, uint8_t front)
{
    cw_speed vx = CW_WORD(actor, VX);
    int16_t x = cw_x(actor);
    x += (int8_t)(front - (uint8_t)x);
    ledge_marks[actor] = front;
    if (has_ground_at(actor, x))
        return;
    cw_set_velocity(actor, -vx, 0);
    cw_steer(actor, -vx, 0);
    cw_face(actor, vx < 0 ? CW_RIGHT : CW_LEFT);
    ledge_marks[actor] = front + 128;
}

void cw_mind_ledges(cw_actor actor)
{
    cw_speed vx = CW_WORD(actor, VX);
    if (!(CW_BYTE(actor, WALLS) & CW_DOWN) || !vx) {
        ledge_marks[actor] = CW_BYTE(actor, X) + 128;
        return;
    }
    /* Where the front will be after this tick's move, at the most. */
    uint8_t front = CW_BYTE(actor, X) + (uint8_t)(vx >> 8);
    if (vx > 0)
        front += CW_BYTE(actor, WIDTH);
    bool is_gridded = !cw_has_boxes() && !(CW_USES_PLATFORMS && cw_mounts[actor]);
    if ((front ^ ledge_marks[actor]) & (is_gridded ? -CW_CELL_SIZE : 0xFF))
        turn_at_ledge(actor, front);
}
