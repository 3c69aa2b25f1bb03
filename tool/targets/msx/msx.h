/* The MSX: an ASCII16 cartridge in screen 2.
 *
 * The assets made here are read by ports/msx/, whose assets.h and layout.h describe them.
 */
#pragma once

#include "ports/msx/layout.h"
#include "tool/build/build.h"

enum { MSX_COLOURS = 16 };

extern const Target MSX_TARGET;
extern const Machine MSX_OPENMSX, MSX_PAL, MSX_MSX2;

/* As openMSX shows the MSX1's video chip, which is the gamut, and the MSX2's. */
extern const Colour MSX1_COLOURS[MSX_COLOURS], MSX2_COLOURS[MSX_COLOURS];

/* Adds an asset of sprite patterns, from an array of Pattern. */
Asset *msx_add_patterns(Build *build, Place place, const GArray *patterns);
void msx_add_poses(Build *build, const Sprites *sprites);
gboolean msx_add_scenery(Build *build, const Sprites *sprites, GError **error);
