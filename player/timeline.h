/* One build on one machine, playing a history, and able to go to any tick of it. It keeps snapshots
 * on the way, and plays on from the nearest. */
#pragma once

#include "player/history.h"

typedef struct {
    Playback *playback;
    const History *history;
    guint serial;        /* of the history's origin, as it was when the snapshots were taken */
    gboolean is_lost;    /* it has crashed, or is at a tick that no longer happened */
    GArray *checkpoints; /* in order, from power-on */
} Timeline;

Timeline *timeline_new(const Machine *machine, const Build *build, const History *history,
                       GError **error);
void timeline_free(Timeline *timeline);

/* The history's number for the last tick that has ended. */
guint timeline_tick(const Timeline *timeline);

/* Runs one frame, with the history's buttons. */
gboolean timeline_step(Timeline *timeline, gboolean watched, GError **error);

/* Goes to a tick, silently, and has its picture ready. */
gboolean timeline_seek(Timeline *timeline, guint tick, GError **error);
/* The same, but stops after `most` ticks if it has further to go. */
gboolean timeline_approach(Timeline *timeline, guint tick, guint most, GError **error);
gboolean timeline_is_at(const Timeline *timeline, guint tick);

/* Is told that the history has been cut after a tick. */
void timeline_forget(Timeline *timeline, guint tick);
