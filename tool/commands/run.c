/* cartwright run: plays a game in a window. */
#include <unistd.h>

#include "tool/commands/playing.h"
#include "tool/support/files.h"

/* Asked first, so that nobody plays for an hour to no purpose. */
static gboolean can_record_to(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, place_at(path, 0), "this is a folder; give --record the name of a file");
    if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0)
        return fail(error, place_at(path, 0), "cannot write here: %s; record to another folder",
                    g_strerror(errno));
    return TRUE;
}

/* A replay that is played on from stays as it was typed, comments and expectations included. */
static char *opening_text(const Playing *playing, GError **error)
{
    g_autofree char *text = playing->replay ? read_text(playing->replay_path, error) : g_strdup("");
    if (!text)
        return NULL;
    return g_strconcat(text, !*text || g_str_has_suffix(text, "\n") ? "" : "\n", NULL);
}

static gboolean play_and_record(const Playing *playing, const char *path, GError **error)
{
    g_autofree char *opening = can_record_to(path, error) ? opening_text(playing, error) : NULL;
    if (!opening)
        return FALSE;
    g_autoptr(Replay) record = replay_new();
    g_autoptr(GError) fault = NULL;
    playing->machine->show(playing->machine, playing->build, playing->replay, record, &fault);
    if (fault && !record->ticks->len) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
    /* What led up to a crash is worth keeping most of all. */
    if (fault)
        failure(fault);
    g_autofree char *played =
        replay_text(record, playing->replay ? playing->replay->ticks->len : 0);
    g_autofree char *text = g_strconcat(opening, played, NULL);
    if (!write_text(path, text, error))
        return FALSE;
    return !fault || fail(error, place_at(path, 0),
                          "this recording ends in that fault; repeat it with --replay");
}

int command_run(int argc, char **argv)
{
    g_auto(Playing) playing = {0};
    g_autofree char *record_path = NULL;
    const GOptionEntry options[] = {
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &record_path, "Write what was pressed, as a replay",
         "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    if (!playing_parse(&playing, argc, argv,
                       "Plays a game in a window, with the keyboard or game controllers.\n\n"
                       "  Pad 1: arrows, X or Space (a), Z (b), Enter (start), Backspace (select)\n"
                       "  Pad 2: W A S D, G (a), F (b), T (start), R (select)\n"
                       "  F11 is full screen, and Escape quits.",
                       options))
        return EXIT_USAGE;
    const Machine *machine = playing.machine;
    if (!machine->show)
        return usage_error("%s has no window; choose another --machine", machine->what);

    g_autoptr(GError) error = NULL;
    if (!playing_prepare(&playing, &error))
        return failure(error);
    gboolean played = record_path
                          ? play_and_record(&playing, record_path, &error)
                          : machine->show(machine, playing.build, playing.replay, NULL, &error);
    return played ? EXIT_SUCCESS : failure(error);
}
