/* cartwright trace: the state after each tick, one JSON object a line. */
#include <stdio.h>

#include "tool/commands/playing.h"
#include "tool/trace/text.h"

static gboolean print_tick(guint tick, const Memory *memory, gpointer build)
{
    if (tick == 0)
        return TRUE;
    g_autoptr(json_t) state = state_read(build, tick, memory);
    g_autofree char *line = state_text(state);
    return puts(line) != EOF;
}

int command_trace(int argc, char **argv)
{
    g_auto(Playing) playing = {0};
    if (!playing_parse(&playing, argc, argv,
                       "Prints the state after each tick of a replay, as one JSON object a line.",
                       NULL))
        return EXIT_USAGE;
    if (!playing.replay_path)
        return usage_error("say which buttons to press with --replay FILE");

    g_autoptr(GError) error = NULL;
    if (!playing_prepare(&playing, &error))
        return failure(error);
    Run run = {.replay = playing.replay, .on_tick = print_tick, .user = playing.build};
    if (playing.machine->play(playing.machine, playing.build, &run, &error))
        return EXIT_SUCCESS;
    fflush(stdout);
    return failure(error);
}
