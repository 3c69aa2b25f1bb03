/* How alike colours look, measured in Oklab with lightness from 0 (black) to 100 (white). */
#pragma once

#include "tool/convert/convert.h"

typedef struct {
    float lightness, a, b;
} Lab;

Lab lab_of(Colour colour);
float lab_chroma(Lab colour);

/* A squared distance. Hue counts for more than in plain Oklab, whose scale suits small steps: over
 * the large ones that a console forces, the wrong hue is worse than the wrong lightness. */
static inline float lab_distance(Lab x, Lab y)
{
    float lightness = x.lightness - y.lightness, a = x.a - y.a, b = x.b - y.b;
    return lightness * lightness + 3 * (a * a + b * b);
}

/* How badly `shown` stands for `drawn`: a squared distance that forgives a stronger or weaker
 * colour of the same hue. */
float lab_mismatch(Lab drawn, Lab shown);

Colour gamut_colour(const Gamut *gamut, guint number);
guint gamut_nearest(const Gamut *gamut, Colour colour);

/* The grey of a shade from 0 to 3. */
Colour shade_colour(guint shade);
