/* cartwright profile: where a console's cycles and memory go during a replay. */
#include "tool/commands/playing.h"
#include "tool/profile/summary.h"
#include "tool/support/files.h"

enum { IDLE_TICKS = 600, USUAL_ROWS = 12 };

/* The game's longest replay, or if it has none ten seconds with no buttons. */
static Replay *choose_replay(const char *folder, GError **error)
{
    g_autofree char *usual = g_build_filename(folder, "replays", NULL);
    g_autoptr(GPtrArray) paths = list_files(usual, ".replay");
    g_autoptr(Replay) longest = replay_new();
    for (guint i = 0; i < paths->len; i++) {
        Replay *replay = replay_read(paths->pdata[i], error), *shorter = replay;
        if (!replay)
            return NULL;
        if (replay->ticks->len > longest->ticks->len) {
            shorter = longest;
            longest = replay;
        }
        replay_free(shorter);
    }
    if (!longest->ticks->len)
        replay_hold(longest, IDLE_TICKS, (Buttons){0});
    return g_steal_pointer(&longest);
}

static json_t *measure(Playing *playing, GError **error)
{
    if (!playing_prepare(playing, error) ||
        (!playing->replay && !(playing->replay = choose_replay(playing->folder, error))))
        return NULL;
    g_autoptr(Build) desktop = build_game(playing->folder, TARGETS[0], &playing->options, error);
    g_autoptr(Baseline) baseline =
        desktop ? baseline_new(desktop, playing->replay, playing->target, error) : NULL;
    if (!baseline)
        return NULL;
    progress(playing->target->name, "playing on %s", playing->machine->what);
    g_autoptr(Profile) profile =
        profile_take(playing->build, playing->machine, baseline->replay, error);
    progress_clear();
    return profile ? profile_summary(profile, baseline) : NULL;
}

int command_profile(int argc, char **argv)
{
    g_auto(Playing) playing = {0};
    g_autofree char *page_path = NULL;
    gboolean as_json = FALSE;
    int rows = USUAL_ROWS;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON in place of the table", NULL},
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &page_path, "Also write a page with a timeline",
         "FILE"},
        {"rows", 0, 0, G_OPTION_ARG_INT, &rows, "How long the table's lists are (default: 12)",
         "N"},
        G_OPTION_ENTRY_NULL,
    };
    if (!playing_parse(&playing, argc, argv,
                       "Plays a replay, by default the game's longest, in an emulator that counts "
                       "cycles, and says where they and the memory go.",
                       options))
        return EXIT_USAGE;
    const Machine *counting = counting_machine(playing.target);
    if (!counting)
        return usage_error("%s has no cycles to count; choose a console with --target",
                           playing.target->name);
    if (playing.machine_name && !playing.machine->counts_cycles)
        return usage_error("'%s' does not count cycles; leave out --machine, or give '%s'",
                           playing.machine->name, counting->name);
    if (rows < 1)
        return usage_error("--rows must be at least 1");
    if (!playing.machine_name)
        playing.machine = counting;

    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) summary = measure(&playing, &error);
    if (!summary)
        return failure(error);
    g_autofree char *page = page_path ? summary_page(summary, &error) : NULL;
    if (page_path && (!page || !write_text(page_path, page, &error)))
        return failure(error);
    if (as_json) {
        json_dumpf(summary, stdout, JSON_COMPACT);
        putchar('\n');
    } else {
        summary_print(summary, rows, stdout);
    }
    fflush(stdout);

    g_autoptr(GPtrArray) errors = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    summary_check(summary, playing.build, errors);
    for (guint i = 0; i < errors->len; i++)
        failure(errors->pdata[i]);
    return errors->len ? EXIT_FAILURE : EXIT_SUCCESS;
}
