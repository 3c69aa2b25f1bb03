/* The Intellivision: a cartridge with 16-bit RAM, showing the world at half scale.
 *
 * The assets made here are read by ports/intv/, whose layout.h describes them.
 */
#pragma once

#include "ports/intv/layout.h"
#include "tool/build/build.h"
#include "tool/cp1610/link.h"

enum {
    INTV_COLOURS = 16,
    INTV_INKS = 8,
    INTV_SPRITES = 8
}; /* only the first can be a card's ink */

extern const Target INTV_TARGET;
extern const Machine INTV_MAME;

gboolean intv_add_sprites(Build *build, GError **error);
gboolean intv_add_scenery(Build *build, GError **error);

Image *intv_picture(const Map *map, const Build *build, gboolean changes);

/* A sprite's picture with each two columns alike, which is all that the chip can show. */
Image *intv_in_pairs(const Image *image);

/* An asset of words that is always visible. `symbol` may be NULL. */
Asset *intv_add_table(Build *build, const char *what, const char *symbol);

/* From formats.c. The first is the format of the Intellicart, which has no pages. */
GByteArray *intv_rom(const Cartridge *cartridge, gboolean declares_ram);
char *intv_cfg(const Cartridge *cartridge, gboolean saves);

/* From firmware.c. Writes the two ROMs of the console itself, under the names that MAME wants. */
gboolean intv_write_firmware(const char *folder, GError **error);
gboolean intv_has_own_exec(void);

/* From tool/machine/mame.c. A command that runs a Lua script on a cartridge, in a folder of its own
 * that holds the firmware. */
GStrv mame_command(const char *cartridge, const char *script, gboolean window, gboolean records,
                   GError **error);
