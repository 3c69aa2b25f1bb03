/* A run as an animated GIF that plays at the game's speed. */
#pragma once

#include "tool/model/image.h"

typedef struct Gif Gif;

Gif *gif_new(guint frames_a_second);
void gif_free(Gif *gif);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gif, gif_free)

/* Takes every frame of the run, all of one size. */
void gif_add(Gif *gif, const Image *picture);
/* Ends the animation, which needs at least one frame. */
gboolean gif_write(Gif *gif, const char *path, GError **error);
