/* The answers to contacts that `solid` and `separate` ask for. Both move by position, through
 * cw_move, so neither can put anything in a wall or out of the room. */
#include "engine/engine.h"

static int8_t way_out[2];

/* The shorter move along one axis that takes a box clear of another. Where the two are level, slots
 * decide, so that a pair always parts. */
static int8_t shortest(int8_t offset, uint8_t size, uint8_t other_size, bool prefers_forward)
{
    uint8_t forward = other_size - offset, back = size + offset;
    return forward < back || (forward == back && prefers_forward) ? forward : -back;
}

/* Gives false if they no longer overlap. */
CW_OUT_OF_LINE static bool find_way_out(cw_actor actor, cw_actor other)
{
    if (!cw_overlap(actor, other))
        return false;
    int8_t dx = shortest((int8_t)(cw_x(actor) - cw_x(other)), cw_width(actor), cw_width(other),
                         actor > other);
    int8_t dy = shortest((int8_t)(cw_y(actor) - cw_y(other)), cw_height(actor), cw_height(other),
                         actor > other);
    bool sideways = (uint8_t)(dx < 0 ? -dx : dx) <= (uint8_t)(dy < 0 ? -dy : dy);
    way_out[CW_X] = sideways ? dx : 0;
    way_out[CW_Y] = sideways ? 0 : dy;
    return true;
}

void cw_block(cw_actor solid, cw_actor other)
{
    if (find_way_out(other, solid))
        cw_move(other, way_out[CW_X], way_out[CW_Y]);
}

/* Each of a pair gives way on alternate ticks, which halves the cost of a crowd. */
void cw_give_way(cw_actor actor, cw_actor other)
{
    if ((actor > other) == (cw_play_ticks & 1) && find_way_out(actor, other))
        cw_move(actor, cw_clamp(way_out[CW_X], -2, 2), cw_clamp(way_out[CW_Y], -2, 2));
}
