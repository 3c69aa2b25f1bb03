/* A replay: the buttons held on every tick, and what the state should be on the way. */
#pragma once

#include "tool/support/report.h"

/* CW_BUTTON bits (include/cartwright/pad.h), with opposite directions already resolved. */
typedef struct {
    guint8 pads[2];
} Buttons;

typedef struct {
    GArray *ticks;           /* of Buttons: entry 0 is held during tick 1 */
    GPtrArray *expectations; /* in order */
} Replay;

Replay *replay_new(void);
Replay *replay_read(const char *path, GError **error);
gboolean replay_write(const Replay *replay, const char *path, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)
