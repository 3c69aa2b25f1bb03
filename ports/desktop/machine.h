/* The desktop: a 256 x 224 picture in true colour, with no limit on tiles or sprites. */
#pragma once

#define CW_SCREEN_WIDTH 256
#define CW_SCREEN_HEIGHT 224
#define CW_SCREEN_LEFT 0
#define CW_SCREEN_TOP 0
#define CW_SCROLL_STEP 1
#define CW_ACTORS_A_LINE 64

/* Actors are records, which read well in a debugger. */
#define CW_FIELD_STEP 1
#define CW_SLOT_STEP 32

#define CW_AT_FLAGS 0
#define CW_AT_KIND 1
#define CW_AT_X_FRACTION 2
#define CW_AT_X 3
#define CW_AT_Y_FRACTION 5
#define CW_AT_Y 6
#define CW_AT_VX 8
#define CW_AT_VY 10
#define CW_AT_WIDTH 12
#define CW_AT_HEIGHT 13
#define CW_AT_WALLS 14
#define CW_AT_GROUPS 15
#define CW_AT_POSE 16
#define CW_AT_WAIT 18
#define CW_AT_GRAVITY 19
#define CW_AT_FALL 20
#define CW_AT_GOAL_VX 22
#define CW_AT_GOAL_VY 24
#define CW_AT_LIFT 26
