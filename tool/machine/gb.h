/* The machines that play Game Boy cartridges. */
#pragma once

#include "tool/machine/machine.h"

extern const Machine GAMBATTE_DMG, GAMBATTE_GBC;

/* An original Game Boy that counts clock cycles, 70,224 a frame. A run fails if the game does what
 * the real one forbids: a write to video memory or sprites while the chip reads them, the screen
 * turned off outside the vertical blank, or any use of the bus during a sprite transfer. It warns
 * of a 16-bit step that would disturb the sprites (the "OAM bug"). */
extern const Machine MGBA_DMG;
