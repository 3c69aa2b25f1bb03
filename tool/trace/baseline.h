/* How a replay goes on the desktop, for other machines to be held against.
 *
 * It keeps a digest of each tick's state, so that hours take little memory. Where a machine
 * differs, the desktop is played again up to that tick to say how.
 */
#pragma once

#include "tool/machine/machine.h"

typedef struct {
    const Build *build;  /* the desktop's */
    Replay *replay;      /* its buttons alone */
    gboolean idled_pad;  /* the replay pressed something that was left out */
    GArray *ticks;       /* private */
    GPtrArray *failures; /* of GError: the expectations that did not hold */
} Baseline;

/* Plays a replay as far as a target's pads can. Expectations are checked if that is all of it. */
Baseline *baseline_new(const Build *desktop, const Replay *replay, const Target *target,
                       GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* Whether the frame after this tick is one of play, and not of a map load or a transition. */
gboolean baseline_is_in_play(const Baseline *baseline, guint tick);

/* Frames in which play stood still, leaving out map loads and transitions. */
typedef struct {
    guint frames;
    guint first_tick;
    guint left_out; /* frames that were not late, but had no new picture */
} Lateness;

/* Plays the same on a machine, with the dirt, reset and save of `conditions` unless that is NULL.
 * The error names the first tick, actor and field that differ. `lateness` may be NULL. */
gboolean baseline_matches(const Baseline *baseline, const Machine *machine, const Build *build,
                          const Run *conditions, Lateness *lateness, GError **error);
