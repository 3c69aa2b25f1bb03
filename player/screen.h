/* Where a person plays: something that shows the game and has keys. */
#pragma once

#include "player/commands.h"
#include "player/overlay.h"

/* What the person is asking for. */
typedef struct {
    guint8 pads[2];      /* as held, so perhaps with opposite directions */
    guint pressed, held; /* a bit for each Command */
    gboolean quit;
} Controls;

/* What there is to show. All but the first may be NULL. */
typedef struct {
    const Playback *playback;
    const Art *terminal_art; /* the game's art with its NAME.terminal.png files */
    const Overlay *overlay;
    const char *status;  /* one short line, while the game is not simply being played */
    const char *notice;  /* what has just happened */
    const char *mistake; /* stays until it is mended */
    gboolean lists_keys;
} Showing;

typedef struct Screen {
    /* Called once a frame. A button that was pressed and let go since then counts as held. */
    Controls (*read)(struct Screen *screen);
    void (*show)(struct Screen *screen, const Showing *showing);
    void (*close)(struct Screen *screen);
} Screen;

/* A window for pictures of about this size, with the keyboard and game controllers. */
Screen *window_open(const char *title, int width, int height, GError **error);

/* The terminal on standard input and output, which shows only a desktop build. */
Screen *terminal_open(gboolean plain, GError **error);
