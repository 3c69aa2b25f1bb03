/* The NES: an MMC3 cartridge with CHR RAM and work RAM. docs/nes.md has the design, and
 * ports/nes/art.h the layout of the assets made here. */
#pragma once

#include "tool/targets/target.h"

extern const Target NES_TARGET;

enum { NES_COLOURS = 64, NES_BLACK = 0x0F };
