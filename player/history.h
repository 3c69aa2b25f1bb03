/* The play so far, which belongs to no build: where it started, and every tick's buttons.
 *
 * It starts at power-on. After an edit that makes those buttons lead somewhere else, it starts
 * from a bookmark instead, and its ticks keep their numbers.
 */
#pragma once

#include "player/bookmark.h"

enum { REWIND_TICKS = 10 * 60 * 60 };

typedef struct {
    GBytes *save;      /* at power-on */
    Replay *buttons;   /* which may run on past the tick that is showing */
    json_t *origin;    /* a bookmark, or NULL for power-on */
    guint first;       /* the origin's tick, or 0 */
    guint serial;      /* changes with the origin */
    guint earliest;    /* that can be rewound to */
    json_t *bookmarks; /* an array, of one a second since `earliest` */
} History;

/* `opening` may be NULL. */
History *history_new(GBytes *save, const Replay *opening);
void history_free(History *history);

/* A bookmark of the game, which is at this tick. */
json_t *history_mark(const Playback *playback, guint tick);
/* Makes a bookmark the origin, or with NULL power-on. */
void history_start_from(History *history, json_t *bookmark);
/* If a tick is before the origin, moves that back to the last bookmark before it. */
void history_reach_back(History *history, guint tick);

/* Drops all that came after a tick. */
void history_cut(History *history, guint tick);
/* Is told of each tick as it is first played. */
void history_note(History *history, const Playback *playback, guint tick);
