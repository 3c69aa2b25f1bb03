/* Covers a picture with hardware sprites. */
#pragma once

#include "tool/convert/inks.h"

/* An ink for each pixel, or NO_INK. */
typedef struct {
    int width, height;
    guint8 *pixels;
} Sketch;

/* A hardware sprite's share of a sketch. */
typedef struct {
    int x, y;
    Pattern inks; /* 1 + an ink, or 0 */
} Cutting;

/* A set of patterns, to tell new ones from old. */
GHashTable *pattern_set_new(void);

Pattern pattern_mirror(const Pattern *pattern, int width);

/* An array of Cutting. Of the covers with the fewest, it is the one that adds least to `known`,
 * which it then joins. A sketch within 16 x 16 px has its cuttings side by side, left first. */
GArray *cover_sketch(const Sketch *sketch, const ArtRules *rules, GHashTable *known);

/* How many inks a cutting has. */
guint cutting_inks(const Cutting *cutting);
