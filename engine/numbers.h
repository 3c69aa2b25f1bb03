/* Numbers that the engine and the tool must agree on, whatever the game. */
#pragma once

#define CW_NOWHERE 0xFF    /* for a map or a place */
#define CW_TOP_SPEED 0x800 /* 256ths of a pixel a tick */
#define CW_SPAWNERS 4
#define CW_SPOKES 32     /* of the timers' wheel */
#define CW_PATH_PERIOD 8 /* ticks between the decisions of a chaser that finds its way */
#define CW_PANEL_COLUMNS 20
#define CW_SAVE_SIZE 2048 /* bytes, in two halves that each hold a save */

/* What a kind is to those that ride: see platforms.c. */
enum { CW_PLATFORM = 1, CW_BLOCK = 2 };

/* What each walker with gravity remembers. All but the bits count down. */
enum {
    CW_STRIDE_BITS,
    CW_STRIDE_COYOTE,    /* ticks in which it may still jump, having left the ground */
    CW_STRIDE_BUFFER,    /* ticks in which a press of A still counts */
    CW_STRIDE_AIR_JUMPS, /* left before it must land */
    CW_STRIDE_LOCK,      /* ticks in which the pad does not steer it */
    CW_STRIDE_DASH,      /* ticks until it may dash again, the first of which are the dash */
    CW_STRIDE_COUNT
};
enum { CW_IS_JUMPING = 1, CW_IS_CLIMBING = 2, CW_HAS_DASHED = 4 };
