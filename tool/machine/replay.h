/* A replay: the buttons held on every tick, and what the state should be on the way.
 * docs/replays.md has the format. */
#pragma once

#include "tool/support/report.h"

enum { LONGEST_REPLAY = 6 * 60 * 60 * 60 }; /* ticks: six hours */

/* CW_BUTTON bits (include/cartwright/pad.h), with opposite directions already resolved. */
typedef struct {
    guint8 pads[2];
} Buttons;

/* The outcomes of a comparison that satisfy it. */
typedef enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4 } Outcomes;

/* An `expect` line. tool/trace/expect.h gives its two sides their meaning. */
typedef struct {
    Place place;
    guint tick; /* it is about the state at the end of this one */
    char *left, *comparison, *right;
    Outcomes outcomes;
} Expectation;

typedef struct {
    const char *path;        /* interned, or NULL if it was not read from a file */
    GArray *ticks;           /* of Buttons: entry 0 is held during tick 1 */
    GPtrArray *expectations; /* of Expectation, in order */
} Replay;

Replay *replay_new(void);
Replay *replay_read(const char *path, GError **error);
/* The same from UTF-8 text. `path` is for messages. */
Replay *replay_parse(const char *saved, const char *path, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* Appends ticks, resolving opposite directions. */
void replay_hold(Replay *replay, guint ticks, Buttons buttons);
/* What is held during a tick, counted from 1. Nothing is, after the end. */
Buttons replay_buttons(const Replay *replay, guint tick);

/* The lines for the buttons of every tick after the first `skipped`. */
char *replay_text(const Replay *replay, guint skipped);
/* Writes the buttons alone. */
gboolean replay_write(const Replay *replay, const char *path, GError **error);
