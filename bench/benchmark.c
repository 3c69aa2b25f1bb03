/* Measures the swarm on each console, with the assembly and with its C twins, and writes the rows
 * that docs/performance.md describes. Usage: benchmark OUT.json [TARGET] */
#include <stdio.h>

#include "tool/support/files.h"
#include "tool/trace/state.h"

enum { ARENAS = 5, FRAMES = 600, SLOPE_ACTORS = 12, SETTLING_TICKS = 3 };

/* What the sprite hardware can draw beside the player. */
static const struct {
    const char *target;
    guint most_actors;
} CONSOLES[] = {{"nes", 31}, {"gb", 19}, {"msx", 31}};

typedef struct {
    guint first_tick; /* the frames before it are the lobby's and the arena's loading */
    guint frames, late;
    guint64 cycles, sprites;
} Tally;

static void count_frame(const FrameCost *cost, gpointer user)
{
    Tally *tally = user;
    if (cost->tick < tally->first_tick || tally->frames == FRAMES)
        return;
    tally->frames++;
    tally->late += cost->late;
    tally->cycles += cost->cycles;
    tally->sprites += cost->sprites;
}

static void hold(Replay *replay, guint8 buttons, guint ticks)
{
    while (ticks--)
        g_array_append_val(replay->ticks, ((Buttons){{buttons}}));
}

static Tally play(const Build *build, guint arena, guint actors)
{
    const Machine *const *machine = build->target->machines;
    while (!(*machine)->counts_cycles || (*machine)->frames_a_second != 60)
        machine++;
    g_autoptr(Replay) replay = replay_new();
    hold(replay, build_constant(build, "CW_A"), actors);
    hold(replay, build_constant(build, "CW_B"), arena);
    hold(replay, build_constant(build, "CW_START"), 1);
    Tally tally = {.first_tick = replay->ticks->len + SETTLING_TICKS};
    hold(replay, 0, SETTLING_TICKS + FRAMES + 1);

    g_autoptr(GError) error = NULL;
    progress(build->target->name, "%u actors in arena %u", actors, arena + 1);
    if (!(*machine)->play(*machine, build, &(Run){replay, .on_cost = count_frame, .user = &tally},
                          &error) ||
        tally.frames != FRAMES) {
        fprintf(stderr, "%s\n", error ? error->message : "benchmark: error: the run was cut short");
        exit(EXIT_FAILURE);
    }
    return tally;
}

/* Gives the mean number of hardware sprites in use, or -1 if any arena has a late frame. */
static double try_actors(const Build *build, guint actors)
{
    double sprites = 0;
    for (guint arena = 0; arena < ARENAS; arena++) {
        Tally tally = play(build, arena, actors);
        if (tally.late)
            return -1;
        sprites += (double)tally.sprites / (FRAMES * ARENAS);
    }
    return sprites;
}

/* A frame that overruns counts only up to its end, so the slope is taken over whole ticks. */
static double cycles_a_tick(Tally tally)
{
    return (double)tally.cycles / (tally.frames - tally.late);
}

static json_t *measure(const Build *build, guint most_actors)
{
    double slope = 0, fixed = 0;
    for (guint arena = 0; arena < ARENAS; arena++) {
        double empty = cycles_a_tick(play(build, arena, 0));
        slope =
            MAX(slope, (cycles_a_tick(play(build, arena, SLOPE_ACTORS)) - empty) / SLOPE_ACTORS);
        fixed = MAX(fixed, empty);
    }

    /* The most first, as it usually fits; then by halves. */
    guint fits = 0, too_many = most_actors + 1;
    double sprites_an_actor = 16.0 / build->target->rules->piece_width, drawn = 0;
    for (guint actors = most_actors; fits + 1 < too_many; actors = (fits + too_many) / 2) {
        double sprites = try_actors(build, actors);
        *(sprites < 0 ? &too_many : &fits) = actors;
        drawn = sprites < 0 ? drawn : sprites / sprites_an_actor - 1;
    }
    return json_pack("{sssssssisisisf}", "workload", "swarm", "target", build->target->name,
                     "build", build->options.portable ? "portable" : "tuned", "actors", fits,
                     "cycles_per_actor", (int)(slope + 0.5), "fixed_cycles", (int)(fixed + 0.5),
                     "actors_drawn", (int)(drawn * 10 + 0.5) / 10.0);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("Usage: benchmark OUT.json [TARGET]\n", stderr);
        return 2;
    }
    g_autofree char *game = resource_path("bench/swarm");
    g_autoptr(json_t) rows = json_array();
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < 2 * G_N_ELEMENTS(CONSOLES) && !error; i++) {
        if (argc > 2 && !g_str_equal(argv[2], CONSOLES[i / 2].target))
            continue;
        g_autoptr(Build) build = build_game(game, target_named(CONSOLES[i / 2].target, NULL),
                                            &(BuildOptions){.portable = i % 2}, &error);
        if (!build)
            break;
        json_t *row = measure(build, CONSOLES[i / 2].most_actors);
        progress_clear();
        json_dumpf(row, stdout, JSON_COMPACT | JSON_REAL_PRECISION(4));
        putchar('\n');
        fflush(stdout);
        json_array_append_new(rows, row);
    }
    g_autofree char *text = json_dumps(rows, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    if (error || !write_text(argv[1], text, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
