/* The keyboard and game controllers, as two pads. SDL must be running. */
#pragma once

#include <SDL.h>
#include <glib.h>

typedef struct {
    SDL_GameController *controllers[2]; /* by pad; NULL where none is plugged in */
    guint8 tapped[2];                   /* pressed since the last reading */
} Input;

void input_notice(Input *input, const SDL_Event *event);
guint8 input_read(Input *input, guint pad);
