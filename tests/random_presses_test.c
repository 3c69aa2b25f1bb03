/* Every example and template is the same game on each target's usual machine, whatever is pressed.
 */
#include <glob.h>

#include "include/cartwright/pad.h"
#include "tests/support/scratch.h"
#include "tool/machine/replay.h"
#include "tool/support/process.h"
#include "tool/targets/target.h"

enum { TICKS = 3000 };

/* Long holds get somewhere, and short ones find edges. */
static Replay *random_presses(guint seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Replay *replay = replay_new();
    while (replay->ticks->len < TICKS) {
        guint longest = g_rand_boolean(random) ? 4 : 50,
              ticks = g_rand_int_range(random, 1, longest);
        guint8 buttons = g_rand_int(random);
        if (g_rand_int_range(random, 0, 8))
            buttons &= ~(CW_START | CW_SELECT);
        replay_hold(replay, MIN(ticks, TICKS - replay->ticks->len),
                    (Buttons){{buttons, g_rand_int(random)}});
    }
    return replay;
}

static void verify_game(const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_path_get_basename(folder), *output = NULL;
    g_autoptr(Replay) replay = random_presses(g_str_hash(name));
    const char *copy = scratch_path(name), *path = scratch_path("random.replay");
    const char *copying[] = {"cp", "-r", folder, copy, NULL};
    const char *verifying[] = {"build/cartwright", "verify", copy, "--replay", path, NULL};
    if (replay_write(replay, path, &error) && run_program(copying, "coreutils", NULL, NULL, &error))
        run_program(verifying, "cartwright", NULL, &output, &error);
    g_assert_no_error(error);
    g_test_message("%s", output);
    for (const Target *const *target = TARGETS + 1; *target; target++) {
        g_autofree char *line = g_strdup_printf(": %s \\(.*\\): same as desktop", (*target)->name);
        g_assert_true(g_regex_match_simple(line, output, 0, 0));
    }
}

/* The test's name is the game's folder. */
static void verify_named_game(void)
{
    verify_game(g_test_get_path() + 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    glob_t games;
    g_assert_cmpint(glob("{examples,templates}/*/game.yaml", GLOB_BRACE, NULL, &games), ==, 0);
    for (size_t i = 0; i < games.gl_pathc; i++) {
        g_autofree char *folder = g_path_get_dirname(games.gl_pathv[i]);
        g_autofree char *name = g_strconcat("/", folder, NULL);
        add_scratch_test(name, verify_named_game);
    }
    globfree(&games);
    return g_test_run();
}
