/* Placing assets in banks, and writing them into an image. */
#pragma once

#include "tool/link/space.h"

/* For the targets that have no cartridge. Places the assets as for one with no home, whose window
 * is at address 0 and whose banks count from 0, and fills in their references. A far reference then
 * means the byte at bank * BANK_SIZE + address of the image. Sets each asset's bank and address. */
GByteArray *assets_pack(GPtrArray *assets, GError **error);

/* Fails for an asset that is larger than a bank. */
gboolean assets_check(GPtrArray *assets, GError **error);

/* What was left over when a space ran out. */
typedef struct {
    guint bytes;
    const char *what; /* the first thing, or NULL if all was placed */
    Place place;
} Misfit;

void misfit_add(Misfit *misfit, const char *what, Place place, guint size);

/* Places the assets whose `home` is as given in one bank or in ANY_BANK, largest first. Assets
 * that are the same and have no symbol share their bytes. */
void assets_place(GPtrArray *assets, gboolean home, Space *space, guint bank, Misfit *misfit);

/* Fails because of the misfit. The assets are added to the ROM's other `users`. */
gboolean fail_rom_full(GError **error, const char *rom, guint banks, const Misfit *misfit,
                       GPtrArray *assets, Users *users);

/* Copies placed assets into the image, with their references filled in. */
void assets_write(GPtrArray *assets, guint8 *image);
