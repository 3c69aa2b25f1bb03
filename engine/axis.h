/* One axis of an actor's motion, so that code for both is written once. */
#pragma once

#include "engine/hot.h"
#include "include/cartwright/pad.h"

#define CW_CELL_SIZE (1 << CW_CELL_SHIFT)

/* Field numbers, and the sides that lead when the velocity is positive and negative. */
typedef struct {
    uint8_t pixel, fraction, velocity, size, forward, backward;
} cw_axis;
#define CW_X_AXIS ((cw_axis){CW_AT_X, CW_AT_X_FRACTION, CW_AT_VX, CW_AT_WIDTH, CW_RIGHT, CW_LEFT})
#define CW_Y_AXIS ((cw_axis){CW_AT_Y, CW_AT_Y_FRACTION, CW_AT_VY, CW_AT_HEIGHT, CW_DOWN, CW_UP})

typedef struct {
    int16_t pixel;
    uint8_t fraction;
} cw_spot;

CW_INLINE cw_spot cw_spot_of(uint8_t slot, cw_axis axis)
{
    return (cw_spot){cw_word_at(slot, axis.pixel), CW_BYTE_AT(slot, axis.fraction)};
}

CW_INLINE void cw_set_spot(uint8_t slot, cw_axis axis, cw_spot spot)
{
    cw_set_word_at(slot, axis.pixel, spot.pixel);
    CW_BYTE_AT(slot, axis.fraction) = spot.fraction;
}

CW_INLINE cw_spot cw_spot_plus(cw_spot spot, int16_t distance)
{
    int16_t sum = spot.fraction + distance;
    return (cw_spot){spot.pixel + (int8_t)(sum >> 8), (uint8_t)sum};
}

/* The last pixel that a box of this size touches. */
CW_INLINE int16_t cw_last_pixel(cw_spot spot, uint8_t size)
{
    return spot.pixel + (uint8_t)(size - !spot.fraction);
}

/* How many pixels the box touches along an axis. */
CW_INLINE uint8_t cw_reach(uint8_t slot, cw_axis axis)
{
    return CW_BYTE_AT(slot, axis.size) + (CW_BYTE_AT(slot, axis.fraction) != 0);
}

/* Sets the query to the line of pixels at `edge` along the axis, as long as the box is across it.
 */
CW_INLINE void cw_query_line(uint8_t slot, cw_axis axis, int16_t edge)
{
    uint8_t sideways = axis.forward == CW_RIGHT;
    cw_query_x = sideways ? edge : CW_WORD(slot, X);
    cw_query_y = sideways ? CW_WORD(slot, Y) : edge;
    cw_query_width = sideways ? 1 : cw_reach(slot, CW_X_AXIS);
    cw_query_height = sideways ? cw_reach(slot, CW_Y_AXIS) : 1;
}

CW_INLINE uint8_t cw_falls(uint8_t slot)
{
#if CW_USES_GRAVITY
    return CW_BYTE(slot, GRAVITY) != 0;
#else
    (void)slot;
    return 0;
#endif
}

/* Notes the side, and stops or reverses the axis. What falls never bounces up or down. */
CW_INLINE void cw_meet_wall(uint8_t slot, cw_axis axis, int16_t velocity)
{
    uint8_t bounces =
        CW_BYTE(slot, FLAGS) & CW_IS_BOUNCY && (axis.forward == CW_RIGHT || !cw_falls(slot));
    CW_BYTE(slot, WALLS) |= velocity > 0 ? axis.forward : axis.backward;
    cw_set_word_at(slot, axis.velocity, bounces ? -velocity : 0);
}
