/* Writes in a window, with the engine's own 8 x 8 font. */
#pragma once

#include <SDL.h>

#include "tool/model/image.h"

enum { LETTER_WIDTH = 8, LETTER_HEIGHT = 10 }; /* with the space between lines */

typedef struct Lettering Lettering;

Lettering *lettering_new(SDL_Renderer *renderer, GError **error);
void lettering_free(Lettering *lettering);

/* One line on a band of paper that the picture shows faintly through, `zoom` times the size. */
void lettering_write(const Lettering *lettering, int x, int y, int zoom, const char *text,
                     Colour ink, Colour paper);

void choose_pen(SDL_Renderer *renderer, Colour colour, guint8 opacity);
