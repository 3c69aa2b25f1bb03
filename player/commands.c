#include "player/commands.h"

const CommandKey COMMAND_KEYS[COMMAND_COUNT] = {
    [PAUSE] = {'p', "P", "pause, or play on from here", FALSE},
    [STEP_BACK] = {',', ",", "back a tick", TRUE},
    [STEP_ON] = {'.', ".", "on a tick", TRUE},
    [REWIND] = {'[', "[", "rewind", TRUE},
    [FAST_FORWARD] = {']', "]", "fast-forward", TRUE},
    [RESTART] = {'0', "0", "start again", FALSE},
    [SHOW_OVERLAY] = {'o', "O", "overlay", FALSE},
    [CHOOSE_ACTOR] = {'\t', "Tab", "the next actor's fields", TRUE},
    [SWITCH_MACHINE] = {'n', "N", "NES, Game Boy, desktop", FALSE},
    [SAVE_REPLAY] = {'1', "1", "save a replay", FALSE},
    [SAVE_SCREENSHOT] = {'2', "2", "save a screenshot", FALSE},
    [SAVE_GIF] = {'3', "3", "save a GIF", FALSE},
    [LIST_KEYS] = {'h', "H", "these keys", FALSE},
};

char *list_keys(const char *others)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < COMMAND_COUNT; i++)
        g_string_append_printf(text, "%-4s%s\n", COMMAND_KEYS[i].name, COMMAND_KEYS[i].what);
    return g_string_free(g_string_append(g_string_append_c(text, '\n'), others), FALSE);
}
