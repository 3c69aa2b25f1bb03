/* An actor that a pad steers in eight directions. One with gravity is in stride.c. */
#include "engine/engine.h"

uint8_t cw_headings[CW_SLOTS];

/* How far a box from `start` must shift, one way or the other, to clear a grid line. */
static uint8_t overhang_of(int16_t start, uint8_t reach, bool backward)
{
    return (uint8_t)(backward ? start + reach : -start) & (CW_CELL_SIZE - 1);
}

/* Moves a pixel either way, or none. A box in plain cells that enters no other needs no probing. */
static void sidestep(cw_actor actor, bool upright, int8_t step)
{
    uint8_t at = upright ? CW_AT_Y : CW_AT_X;
    int16_t start = cw_word_at(actor, at);
    uint8_t edge = start + (step > 0 ? CW_BYTE_AT(actor, upright ? CW_AT_HEIGHT : CW_AT_WIDTH) : 0);
    if (edge & (CW_CELL_SIZE - 1) && !(CW_BYTE(actor, FLAGS) & CW_IS_CAREFUL))
        cw_set_word_at(actor, at, start + step);
    else
        cw_move(actor, upright ? 0 : step, upright ? step : 0);
}

/* Walking straight at a corner that it misses by a little, it edges round a pixel a tick. Gives
 * whether it does. */
CW_OUT_OF_LINE static bool round_corner(cw_actor actor, uint8_t direction, uint8_t slack)
{
    bool sideways = direction & CW_SIDEWAYS;
    int8_t ahead = direction & (CW_LEFT | CW_UP) ? -1 : 1;
    int16_t x = cw_x(actor), y = cw_y(actor);
    uint8_t width = cw_width(actor), height = cw_height(actor);
    for (uint8_t backward = 0; backward < 2; backward++) {
        uint8_t overhang = overhang_of(sideways ? y : x, sideways ? height : width, backward);
        if (overhang > slack)
            continue;
        int8_t shift = backward ? -overhang : overhang;
        if (!shift && !CW_BYTE_AT(actor, sideways ? CW_AT_Y_FRACTION : CW_AT_X_FRACTION))
            continue; /* it has just met a wall from this very place */
        if (!cw_is_free(x + (sideways ? ahead : shift), y + (sideways ? shift : ahead), width,
                        height))
            continue;
        /* Dropping the fraction only uncovers a pixel, and may be all that it takes. */
        CW_BYTE_AT(actor, sideways ? CW_AT_Y_FRACTION : CW_AT_X_FRACTION) = 0;
        sidestep(actor, sideways, (shift > 0) - (shift < 0));
        return true;
    }
    return false;
}

/* Gives whether it gets anywhere. */
CW_OUT_OF_LINE static bool set_off_walking(cw_actor actor, uint8_t direction)
{
    cw_kind kind = cw_kind_at(actor);
    bool diagonal = direction & CW_SIDEWAYS && direction & CW_UPRIGHT;
    bool moves = direction & ~CW_BYTE(actor, WALLS);
    if (CW_USES_CORNERS && direction && !moves && !diagonal && cw_kind_corners[kind])
        moves = round_corner(actor, direction, cw_kind_corners[kind]);
    cw_head(actor, direction, diagonal ? cw_kind_diagonal_speed[kind] : cw_kind_walk_speed[kind]);
    cw_headings[actor] = direction;
    return moves;
}

static void walk_about(cw_actor actor)
{
    const cw_pad *pad = &cw_pads[CW_USES_SECOND_PAD ? cw_kind_pad[cw_kind_at(actor)] : 0];
    uint8_t direction = pad->held & CW_DIRECTIONS;
    if (!cw_is_in_control(actor))
        return;
    bool moves = direction;
    if (direction != cw_headings[actor] || direction & CW_BYTE(actor, WALLS))
        moves = set_off_walking(actor, direction);

    /* A kind with no `idle` stands in the middle of its walk: this undoes the hot loop's count. */
    if (!moves && cw_kind_freezes[cw_kind_at(actor)] && cw_animations[actor] <= ANIMATION_WALK &&
        CW_BYTE(actor, WAIT))
        CW_BYTE(actor, WAIT)++;
}

void cw_walk(cw_actor actor)
{
    if (CW_USES_FEELING)
        cw_feel_cells(actor);
    if (!CW_USES_STRIDES || (CW_USES_FREE_WALKING && !cw_kind_gravity[cw_kind_at(actor)])) {
        walk_about(actor);
        return;
    }
    if (CW_USES_BUMPING && CW_BYTE(actor, WALLS) & CW_UP && !cw_is_climbing(actor))
        cw_bump_cell(actor);
    if (CW_BYTE(actor, FLAGS))
        cw_stride(actor);
}
