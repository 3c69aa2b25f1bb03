/* The NES: an MMC3 cartridge with CHR RAM and work RAM. docs/nes.md has the design, and
 * ports/nes/art.h the layout of the assets made here. */
#pragma once

#include "tool/machine/machine.h"

extern const Target NES_TARGET;
extern const Machine NESTOPIA, FCEUX_NTSC, FCEUX_PAL;

enum { NES_COLOURS = 64, NES_BLACK = 0x0F };

/* Two bytes of the NES 2.0 header, and what they say of 8 KB of work RAM with a battery. */
enum { NES_HEADER_FLAGS = 6, NES_HAS_BATTERY = 0x02, NES_HEADER_RAM = 10, NES_BATTERY_RAM = 0x70 };

/* Adds the maps and areas, and their share of `sprites`. */
gboolean nes_add_scenery(Build *build, const Sprites *sprites, GError **error);
void nes_add_poses(Build *build, const Sprites *sprites);

/* Each appends in the PPU's bit planes: 8 x 8 pixels, and a list of Pattern. */
void nes_pack_tile(Asset *asset, const guint8 *pixels);
void nes_pack_patterns(Asset *asset, const GArray *patterns);

/* Appends a far reference, or zeros if there is no target. */
void nes_refer(Asset *asset, const Asset *target);
