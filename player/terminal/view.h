/* The part of the map that a terminal shows, and where. Like a console's, it follows the camera,
 * holds the safe area if it can, and is no part of the state. */
#pragma once

#include "player/peek.h"

/* Starts zeroed. */
typedef struct {
    int shrink;              /* map pixels to a column, and half as many as to a row: 4, 2 or 1 */
    int x, y, width, height; /* map pixels, in whole columns and half rows */
    int rounded_off;         /* from x, to make it a whole column */
    int column, row;         /* where its top left is on the screen */

    int map, room[2];
    gboolean is_sliding; /* to another room */
} View;

/* For the next frame, with this many characters to fill. */
void view_follow(View *view, const Playback *playback, int columns, int rows);

static inline int view_columns(const View *view)
{
    return view->width / view->shrink;
}

static inline int view_rows(const View *view)
{
    return view->height / view->shrink / 2;
}

/* Rounds down, below zero too. */
static inline int floor_divide(int value, int by)
{
    return value / by - (value % by < 0);
}
