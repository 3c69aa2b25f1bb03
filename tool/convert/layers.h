/* Reduces a figure to the few one-colour sprites that may be stacked to draw it. */
#pragma once

#include "tool/convert/inks.h"

enum { HOLE = -1 };

/* The gamut's colour that fills most of the maps in which a figure appears, or HOLE if none. */
int ground_colour(const Art *art, const Figure *figure, const Gamut *gamut);

/* Gives each ink whose weight is not 0 a number in the gamut, or HOLE, with no more than `layers`
 * different numbers. A lone layer avoids the colour of the ground. */
void choose_layers(const Inks *inks, const double weights[MAX_INKS], guint layers, int ground,
                   const Gamut *gamut, int numbers[MAX_INKS]);
