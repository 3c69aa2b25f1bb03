/* Draws a desktop build as characters, from its memory and its art. Nothing is taken from its
 * picture: each figure is made small once and whole, so it keeps its shape as it moves. */
#pragma once

#include "player/terminal/grid.h"
#include "player/terminal/view.h"

typedef struct {
    const Playback *playback;
    const Art *art;
    const View *view;
    Depth depth;
    Grid *grid;
} Easel;

/* draw.c: the view, in half blocks or in ASCII. */
void draw_view(const Easel *easel);
/* The map in the view at full size, with animated and changed cells. */
Image *compose_scenery(const Easel *easel);
/* The actors that are drawn, from back to front. */
json_t *actors_in_order(const Playback *playback);
/* An actor's picture, made small for blocks of this size, and the block at its top left; or NULL.
 */
Image *shrunk_actor(const Easel *easel, const json_t *actor, int block_height, int *x, int *y);

/* marks.c: the overlay's shapes. */
void draw_shapes(const Easel *easel, const GArray *shapes);

/* ascii.c */
void draw_view_in_ascii(const Easel *easel);

/* panel.c: the HUD and any open text, as characters, ending above row `end`. */
void draw_panel(const Easel *easel, int end);
