/* Assets alone in one image, for the targets that have no cartridge. */
#pragma once

#include "tool/link/asset.h"

/* Places the assets as for a cartridge with no home, whose window is at address 0 and whose banks
 * count from 0, and fills in their references. A far reference then means the byte at
 * bank * BANK_SIZE + address of the image. Sets each asset's bank and address. */
GByteArray *assets_pack(GPtrArray *assets, GError **error);
