/* The bits of an actor's FLAGS and GROUPS, which the build also sets for each kind. */
#pragma once

#define CW_IS_LIVE 0x80
#define CW_IS_MOVING 0x40 /* it has been given a velocity, gravity or easing at some time */
#define CW_IS_HIDDEN 0x20 /* not drawn */
#define CW_IS_EASED 0x10
#define CW_IS_CAREFUL 0x08 /* it may overlap a cell that needs care (cells.h): C moves it */
#define CW_IS_WATCHED 0x04 /* the engine wants to hear when it meets a wall */
#define CW_IS_BOUNCY 0x02  /* a wall reverses it */
#define CW_IS_GHOST 0x01   /* walls mean nothing to it */

#define CW_EVERY_ACTOR 0x80 /* the bit of GROUPS that all actors have, and no sprite */
