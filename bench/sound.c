/* What sound costs: the jukebox with the examples' songs and effects, less the jukebox with none.
 */
#include "tool/model/sound.h"
#include "bench/bench.h"
#include "include/cartwright/pad.h"
#include "tool/project/project.h"
#include "tool/support/files.h"

enum { SECONDS_A_SONG = 8, SECOND = 60, SONG_TICKS = SECONDS_A_SONG * SECOND };

static gboolean gather_sounds(Sounds *sounds, const char *target, GError **error)
{
    g_autofree char *examples = resource_path("examples");
    g_autoptr(GPtrArray) folders = list_files(examples, "");
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(Game) game = project_load(folders->pdata[i], target, error);
        if (!game)
            return FALSE;
        while (game->sounds->songs->len)
            g_ptr_array_add(sounds->songs, g_ptr_array_steal_index(game->sounds->songs, 0));
        while (game->sounds->effects->len)
            g_ptr_array_add(sounds->effects, g_ptr_array_steal_index(game->sounds->effects, 0));
    }
    return TRUE;
}

static void note_cycles(const FrameCost *cost, gpointer cycles_by_tick)
{
    GArray *cycles = cycles_by_tick;
    if (cost->tick < cycles->len)
        g_array_index(cycles, int, cost->tick) = (int)cost->cycles;
}

static GArray *play_jukebox(const Target *target, const Sounds *sounds, const Replay *replay,
                            GError **error)
{
    g_autofree char *jukebox = resource_path(JUKEBOX), *folder = resource_path("build/jukebox");
    g_autoptr(Build) build =
        build_game(jukebox, target, &(BuildOptions){.sounds = sounds, .folder = folder}, error);
    g_autoptr(GArray) cycles = g_array_new(FALSE, TRUE, sizeof(int));
    g_array_set_size(cycles, replay->ticks->len);
    const Machine *machine = counting_machine(target);
    Run run = {replay, .on_cost = note_cycles, .user = cycles};
    return build && machine->play(machine, build, &run, error) ? g_steal_pointer(&cycles) : NULL;
}

gboolean measure_sound(const Console *console, json_t *rows, GError **error)
{
    const Target *target = target_named(console->target, NULL);
    g_autoptr(Sounds) sounds = sounds_new(), none = sounds_new();
    if (!gather_sounds(sounds, target->name, error))
        return FALSE;
    /* An effect starts each second, and the next song as the last second ends. */
    g_autoptr(Replay) replay = replay_new();
    for (guint second = 1; second <= sounds->songs->len * SECONDS_A_SONG; second++) {
        replay_hold(replay, SECOND / 2, (Buttons){{0}});
        replay_hold(replay, SECOND / 2 - 1, (Buttons){{CW_B}});
        replay_hold(replay, 1, (Buttons){{second % SECONDS_A_SONG ? 0 : CW_A}});
    }
    g_autoptr(GArray) loud = play_jukebox(target, sounds, replay, error);
    g_autoptr(GArray) silent = loud ? play_jukebox(target, none, replay, error) : NULL;
    if (!silent)
        return FALSE;

    /* The frames around a change of song are counted apart. */
    enum { CHANGE = 3 };
    int mean = 0, worst = 0, change = 0;
    for (guint song = 0; song < sounds->songs->len; song++) {
        int sum = 0;
        for (guint age = song ? 0 : CHANGE; age < SONG_TICKS; age++) {
            guint tick = song * SONG_TICKS + age;
            int cycles = g_array_index(loud, int, tick) - g_array_index(silent, int, tick);
            int *most = age ? &worst : &change;
            *most = MAX(*most, cycles);
            sum += cycles;
        }
        mean = MAX(mean, sum / SONG_TICKS);
    }
    json_array_append_new(rows, json_pack("{sssssssisisisi}", "workload", "sound", "target",
                                          target->name, "build", "tuned", "mean_cycles", mean,
                                          "worst_cycles", worst, "song_change_cycles", change,
                                          "frame_cycles", counting_machine(target)->frame_cycles));
    return TRUE;
}
