/* A console makes a television signal, so every emulator and paint program has its own table of the
 * colours. These are the common ones, for ArtRules.versions. */
#pragma once

#include "tool/model/image.h"

extern const Colour *const NES_VERSIONS[], *const MSX_VERSIONS[];
