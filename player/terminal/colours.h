/* Making pictures small, and their colours few. */
#pragma once

#include "player/terminal/grid.h"

/* The nearest that a terminal has: 0xFF000000 plus its number, or in true colour the colour itself.
 * 0 stays 0. */
Colour terminal_colour(Colour colour, Depth depth);

/* Each is 0 to 255. */
int brightness(Colour colour);
int contrast(Colour a, Colour b);

/* A pixel for each block of `width` x `height`, which is opaque or 0. A block takes the colour that
 * stands out in it, and not the mean, which would turn outlined art to mud. `blends` lets a little
 * of the rest through, which keeps the grain of scenery. Blocks are counted from the bottom left,
 * so that feet stay on the ground. */
Image *shrunk(const Image *image, int width, int height, gboolean blends);

/* `share` 256ths of `over`, and the rest of `under`; opaque. */
Colour mixed_colour(Colour under, Colour over, int share);
