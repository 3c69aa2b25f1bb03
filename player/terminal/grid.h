/* A screenful of characters, and the bytes that turn one screenful into the next. */
#pragma once

#include "tool/model/image.h"

/* What a terminal can show. Plain is ASCII in its own colours. */
typedef enum { DEPTH_PLAIN, DEPTH_16, DEPTH_256, DEPTH_TRUE } Depth;

enum { UPPER_HALF = 0x2580 }; /* the character for two pixels: ink above, paper below */

/* A colour of 0 is the terminal's own. */
typedef struct {
    gunichar character;
    Colour ink, paper;
} Letter;

typedef struct {
    int columns, rows;
    Letter letters[];
} Grid;

Grid *grid_new(int columns, int rows); /* blank */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, g_free)

/* What lies outside is dropped. A character that is not one column wide becomes '?'. */
void grid_put(Grid *grid, int column, int row, Letter letter);
/* One line of UTF-8 text. */
void grid_print(Grid *grid, int column, int row, const char *text, Colour ink, Colour paper);

/* Reduces `now` to what the terminal can show, and appends what changes it from `before`, the last
 * grid that was sent. With no `before`, or one of another size, the screen is drawn whole. */
void grid_send(Grid *now, const Grid *before, Depth depth, GString *bytes);
