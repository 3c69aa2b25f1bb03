#include "player/commands.h"

const CommandKey COMMAND_KEYS[COMMAND_COUNT] = {
    [PAUSE] = {'p', FALSE, "P", "pause, or play on from here"},
    [STEP_BACK] = {',', TRUE, ",", "back a tick"},
    [STEP_ON] = {'.', TRUE, ".", "on a tick"},
    [REWIND] = {'[', TRUE, "[", "rewind"},
    [FAST_FORWARD] = {']', TRUE, "]", "fast-forward"},
    [RESTART] = {'0', FALSE, "0", "start again"},
    [SHOW_OVERLAY] = {'o', FALSE, "O", "overlay"},
    [CHOOSE_ACTOR] = {'\t', TRUE, "Tab", "the next actor's fields"},
    [SWITCH_MACHINE] = {'n', FALSE, "N", "NES, Game Boy, desktop"},
    [SAVE_REPLAY] = {'1', FALSE, "1", "save a replay"},
    [SAVE_SCREENSHOT] = {'2', FALSE, "2", "save a screenshot"},
    [SAVE_GIF] = {'3', FALSE, "3", "save a GIF"},
    [LIST_KEYS] = {'h', FALSE, "H", "these keys"},
};

char *list_keys(const char *others)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < COMMAND_COUNT; i++)
        g_string_append_printf(text, "%-4s%s\n", COMMAND_KEYS[i].name, COMMAND_KEYS[i].what);
    return g_string_free(g_string_append(g_string_append_c(text, '\n'), others), FALSE);
}
