/* The one direction that each of the 16 states of a d-pad means. Replays are resolved by the same
 * table before they reach an emulator. */
#pragma once

#include "include/cartwright/pad.h"

static const uint8_t CW_RESOLVED_DIRECTION[16] = {
    [CW_RIGHT] = CW_RIGHT,
    [CW_LEFT] = CW_LEFT,
    [CW_UP] = CW_UP,
    [CW_DOWN] = CW_DOWN,
    [CW_UP | CW_RIGHT] = CW_UP | CW_RIGHT,
    [CW_UP | CW_LEFT] = CW_UP | CW_LEFT,
    [CW_DOWN | CW_RIGHT] = CW_DOWN | CW_RIGHT,
    [CW_DOWN | CW_LEFT] = CW_DOWN | CW_LEFT,
    [CW_UP | CW_DOWN] = CW_UP,
    [CW_LEFT | CW_RIGHT] = CW_LEFT,
    [CW_LEFT | CW_UP | CW_DOWN] = CW_UP | CW_LEFT,
    [CW_RIGHT | CW_UP | CW_DOWN] = CW_DOWN | CW_RIGHT,
    [CW_LEFT | CW_RIGHT | CW_UP] = CW_UP | CW_RIGHT,
    [CW_LEFT | CW_RIGHT | CW_DOWN] = CW_DOWN | CW_RIGHT,
    [CW_DIRECTIONS] = CW_DOWN | CW_LEFT,
};

static inline uint8_t cw_resolve_buttons(uint8_t buttons)
{
    return (buttons & ~CW_DIRECTIONS) | CW_RESOLVED_DIRECTION[buttons & CW_DIRECTIONS];
}
