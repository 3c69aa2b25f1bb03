/* A terminal's keys, as a pad.
 *
 * With the kitty keyboard protocol a button is held for as long as its key. Other terminals report
 * only presses, and repeat the last key that went down, so there each key holds its button for a
 * time, and some keys stand for what fingers would otherwise do: docs/terminal.md lists them.
 */
#pragma once

#include "player/screen.h"

/* One button, where releases are not reported. Times are in frames. */
typedef struct {
    guint until;      /* it is held before this */
    guint typed_at;   /* when its key last came */
    gboolean renewed; /* it is let go for a frame first, so that the game sees a new press */
} Hold;

/* Starts zeroed. */
typedef struct {
    gboolean reports_releases;
    guint frame;
    guint64 down;                        /* a bit for each key of the table */
    Hold holds[2][8];                    /* by pad, and the button's bit */
    guint commands_until[COMMAND_COUNT]; /* each is held before this frame */
    guint8 locked;                       /* buttons that stay held */
    char unread[64];                     /* the start of a sequence whose end has not come */
    guint unread_since;
    gboolean suspends; /* Ctrl-Z came as a key; for the caller to act on and clear */
} Keys;

/* Called once a frame, with the bytes that have come since. */
Controls keys_read(Keys *keys, const char *bytes, gsize size);
