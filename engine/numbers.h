/* Numbers that the engine and the tool must agree on, whatever the game. */
#pragma once

#define CW_NOWHERE 0xFF    /* for a map or a place */
#define CW_TOP_SPEED 0x800 /* 256ths of a pixel a tick */
#define CW_SPAWNERS 4
#define CW_SPOKES 32     /* of the timers' wheel */
#define CW_PATH_PERIOD 8 /* ticks between the decisions of a chaser that finds its way */
#define CW_PANEL_COLUMNS 20
#define CW_SAVE_SIZE 2048 /* bytes, in two halves that each hold a save */
