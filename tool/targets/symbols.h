/* A cartridge's names, in the files that emulators' debuggers look for beside the ROM. */
#pragma once

#include "tool/build/build.h"

/* NAME.mlb for Mesen, and NAME.nes.ram.nl and a NAME.nes.BANK.nl for each bank for FCEUX. */
gboolean write_nes_symbols(const Build *build, GError **error);
/* NAME.sym for BGB, SameBoy, Emulicious and mGBA. */
gboolean write_gb_symbols(const Build *build, GError **error);
/* NAME.sym for openMSX, whose files have no banks. */
gboolean write_msx_symbols(const Build *build, GError **error);
