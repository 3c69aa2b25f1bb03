/* Scenery in four shades, from 0 (lightest) to 3. */
#pragma once

#include "tool/convert/inks.h"

/* Gives a shade to each ink whose weight is not 0. Up to four get one each, in order. */
void choose_shades(const Inks *inks, const double weights[MAX_INKS], guint8 shades[MAX_INKS]);

/* Shades a tile's 64 pixels. An ink leaves its usual shade only where a detail would vanish. */
void shade_tile(const Inks *inks, const guint8 usual[MAX_INKS], const guint8 *pixels,
                guint8 *shades);
