/* The words that lie over a game, laid out in lines for a screen of characters. */
#pragma once

#include "player/screen.h"

typedef struct {
    int column, row;
    char *text;
    Colour ink, paper;
} Note;

/* A list of Note. `own_keys` are lines about the keys that are the screen's own. */
GArray *lay_out_notes(const Showing *showing, const char *own_keys, int columns, int rows);
