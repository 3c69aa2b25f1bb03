/* Art that was saved larger than it is to be shown. */
#pragma once

#include "tool/import/blend.h"
#include "tool/model/map.h"

enum { MAX_SCALE = 8 };

/* One pixel for each square of `scale` pixels a side: its commonest colour, and of several the
 * nearest to its average. So enlarged pixel art comes back exactly, and no colour is made up. */
Image *image_shrink(const Image *image, int scale);

/* The same for all of a map, whose cells must be multiples of `scale`. */
void map_shrink(Map *map, int scale);

/* How many times every pixel has been enlarged: 1 to MAX_SCALE. */
int image_enlargement(const Image *image);

/* A part of an image at another size, by the nearest pixel. */
Image *image_stretch(const Image *image, Rectangle part, int width, int height);
