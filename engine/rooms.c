/* What happens when the player walks out: into the next room, or onto the map beyond. */
#include "engine/engine.h"

bool cw_room_is_new;
uint8_t cw_exits; /* the sides of the bounds through which the player may walk */

static const uint8_t SIDES[4] = {CW_RIGHT, CW_LEFT, CW_DOWN, CW_UP};

static bool is_map_edge(uint8_t side)
{
    uint8_t axis = side >> 1;
    return side & 1 ? !cw_bounds_low[axis]
                    : (uint16_t)cw_bounds_end[axis] == cw_this_map.size[axis];
}

static uint8_t map_beyond(uint8_t side)
{
    if (cw_is_in_maze())
        return cw_room_walls[side] ? cw_map() : CW_NOWHERE;
    return CW_USES_BEYOND ? cw_map_beyond[cw_map() * 4 + side] : CW_NOWHERE;
}

void cw_find_exits(void)
{
    cw_exits = cw_open_sides = 0;
    for (uint8_t side = 0; side < 4; side++) {
        if (!is_map_edge(side) || map_beyond(side) != CW_NOWHERE)
            cw_exits |= SIDES[side];
        else if (CW_USES_BEYOND)
            cw_open_sides |= cw_map_open_sides[cw_map()] & SIDES[side];
    }
}

bool cw_is_in_map(cw_actor actor)
{
    return (uint16_t)cw_centre_x(actor) < cw_map_width &&
           (uint16_t)cw_centre_y(actor) < cw_map_height;
}

bool cw_has_fallen_out(void)
{
    int16_t x = cw_centre_x(cw_player), y = cw_centre_y(cw_player);
    return cw_open_sides & ((x < 0                         ? CW_LEFT
                             : (uint16_t)x >= cw_map_width ? CW_RIGHT
                                                           : 0) |
                            (y < 0                          ? CW_UP
                             : (uint16_t)y >= cw_map_height ? CW_DOWN
                                                            : 0));
}

CW_OUT_OF_LINE static void change_room(void)
{
    cw_actor player = cw_player;
    for (cw_actor actor = 0; actor < cw_slot_end; actor++)
        if (CW_BYTE(actor, FLAGS) && !cw_kind_stays[cw_kind_at(actor)])
            cw_dismiss(actor);
    cw_release_removed();
    cw_enter_room(cw_centre_x(player), cw_centre_y(player));

    int16_t x = cw_x(player), y = cw_y(player);
    cw_move(player, cw_clamp(x, cw_bounds_low[CW_X], cw_bounds_end[CW_X] - cw_width(player)) - x,
            cw_clamp(y, cw_bounds_low[CW_Y], cw_bounds_end[CW_Y] - cw_height(player)) - y);
    cw_room_is_new = true;
    if (CW_USES_ON_ROOM && cw_map_on_room[cw_map()])
        cw_map_on_room[cw_map()]();
}

extern const cw_far cw_passages;

static void take_passage(uint8_t side)
{
    static cw_passage_record passage;
    uint8_t along = side >> 1 ^ 1;
    int16_t centre = along == CW_X ? cw_centre_x(cw_player) : cw_centre_y(cw_player);
    for (uint16_t offset = 0;; offset += sizeof passage) {
        cw_read(&passage, &cw_passages, offset, sizeof passage);
        if (passage.from == CW_NOWHERE)
            return;
        if (passage.from == cw_map() && passage.side == side && centre < passage.end)
            break;
    }
    cw_arrival.map = passage.to;
    cw_arrival.at[along] += passage.shift;
}

/* The player arrives at the matching place on the opposite edge: entering a map brings it inside.
 */
CW_OUT_OF_LINE static void change_map(uint8_t side)
{
    cw_arrival.map = map_beyond(side);
    cw_arrival.at[CW_X] = cw_x(cw_player);
    cw_arrival.at[CW_Y] = cw_y(cw_player);
    cw_arrival.at[side >> 1] = side & 1 ? CW_FAR_AWAY : 0;
    if (CW_USES_PASSAGES)
        take_passage(side);
    cw_go_again();
}

CW_OUT_OF_LINE static void cross_border(void)
{
    int16_t x = cw_centre_x(cw_player), y = cw_centre_y(cw_player);
    uint8_t side = x >= cw_bounds_end[CW_X] - cw_inset(0)   ? 0
                   : x < cw_bounds_low[CW_X] + cw_inset(1)  ? 1
                   : y >= cw_bounds_end[CW_Y] - cw_inset(2) ? 2
                   : y < cw_bounds_low[CW_Y] + cw_inset(3)  ? 3
                                                            : 4;
    if (side == 4 || cw_destination != CW_NOWHERE)
        return;
    if (cw_is_in_maze())
        cw_pass_wall(side);
    else if (CW_USES_ROOMS && cw_is_in_map(cw_player))
        change_room();
    else if (map_beyond(side) != CW_NOWHERE)
        change_map(side);
}

/* Whether its centre is within the bounds along an axis. */
#define IS_WITHIN(actor, axis, start, size)                                                  \
    ((uint16_t)(CW_WORD(actor, start) + (CW_BYTE(actor, size) >> 1) - cw_bounds_low[axis]) < \
     cw_this_map.room[axis])

void cw_cross_borders(void)
{
    cw_actor player = cw_player;
    if (player != CW_NOBODY && (cw_is_in_maze() || !IS_WITHIN(player, CW_X, X, WIDTH) ||
                                !IS_WITHIN(player, CW_Y, Y, HEIGHT)))
        cross_border();
}
