/* The targets' sound chips. */
#pragma once

#include "tool/sound/chip.h"

extern const Chip DESKTOP_CHIP, NES_CHIP, GB_CHIP, MSX_CHIP, INTV_CHIP;
