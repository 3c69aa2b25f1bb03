/* Where a person plays: something that shows pictures and has buttons. It knows no game. */
#pragma once

#include "tool/machine/replay.h"
#include "tool/model/image.h"

/* What the person is asking for. */
typedef struct {
    guint8 pads[2]; /* as held, so perhaps with opposite directions */
    gboolean quit;
} Controls;

typedef struct Screen {
    /* A button that was pressed and let go since the last call counts as held. */
    Controls (*read)(struct Screen *screen);
    void (*show)(struct Screen *screen, const Image *picture);
    void (*close)(struct Screen *screen);
} Screen;

/* A window for pictures of about this size, with the keyboard and game controllers. */
Screen *window_open(const char *title, int width, int height, GError **error);
