/* Follows a game's ticks through a core's frames, by its cw_clock and cw_shown (engine/port.h).
 *
 * Buttons change only while the game rests, so a tick reads what it was given however many frames
 * it takes, and a recording is exactly what the game read.
 */
#pragma once

#include "tool/machine/core.h"

typedef struct {
    const Machine *machine;
    const Build *build;
    Core *core;

    /* What the last frame did. */
    gboolean started; /* tick 0 has ended */
    gboolean ticked;  /* `tick` ended in it */
    guint tick;       /* the last that has ended */
    Buttons held;     /* if `ticked`, what that tick read */
    Frame frame;

    gboolean resting;
    guint frames_waited;
    Frame announced; /* the frame as memory last described it */
} Playback;

/* `dirt` and `save` are as for core_open. */
Playback *playback_new(const Machine *machine, const Build *build, guint dirt,
                       const GByteArray *save, GError **error);
void playback_free(Playback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playback, playback_free)

/* Runs one frame, with `next` for the tick after `tick` unless that has begun. */
gboolean playback_step(Playback *playback, Buttons next, gboolean watched, GError **error);
void playback_reset(Playback *playback);
