/* The keys that are for the player and not for the game. Every screen has the same. */
#pragma once

#include <glib.h>

typedef enum {
    PAUSE,
    STEP_BACK,
    STEP_ON,
    REWIND,
    FAST_FORWARD,
    RESTART,
    SHOW_OVERLAY,
    CHOOSE_ACTOR,
    SWITCH_MACHINE,
    SAVE_REPLAY,
    SAVE_SCREENSHOT,
    SAVE_GIF,
    LIST_KEYS,
    COMMAND_COUNT
} Command;

typedef struct {
    char character;
    gboolean repeats; /* while the key is down */
    const char *name; /* SDL's, and for people */
    const char *what;
} CommandKey;

extern const CommandKey COMMAND_KEYS[COMMAND_COUNT];

/* Lines for the screen: these keys, and then `others`. */
char *list_keys(const char *others);
