/* What the simulation sees, as rectangles and words for a screen to lay over the game. */
#pragma once

#include "player/peek.h"

typedef enum { SHAPE_CELL, SHAPE_BOX, SHAPE_FRAME } ShapeUse;

typedef struct {
    ShapeUse use;
    int x, y, width, height; /* map pixels */
    Colour colour;
    const char *label; /* or NULL */
} Shape;

typedef struct {
    GArray *shapes; /* of Shape, from back to front */
    char *fields;   /* lines about the chosen actor */
} Overlay;

/* `chosen` is a slot. If that is empty, the player is chosen. */
Overlay *overlay_new(const Playback *playback, int chosen);
void overlay_free(Overlay *overlay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overlay, overlay_free)

/* The slot of the actor after that one, going round. */
int next_actor(const Playback *playback, int chosen);

/* What a console shows of the map now, slides and shakes aside. */
Shape console_view(const Playback *playback, const Target *target);
