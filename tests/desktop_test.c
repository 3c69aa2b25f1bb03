/* What the desktop draws beyond maps and actors, seen in tests/games/features. */
#include "tests/support/scratch.h"
#include "tool/machine/machine.h"
#include "tool/support/files.h"
#include "tool/support/process.h"

enum { CELL = 16, GLYPH = 8, PANEL_COLUMNS = 20, DARK = 4 };

typedef struct {
    const Build *build;
    const Memory *memory; /* a native game's stays readable between ticks */
    guint fade_steps, stamps_seen, glyphs_seen, looks_seen;
} Watch;

static const guint8 *variable(const Watch *watch, const char *name)
{
    return watch->memory->find(watch->memory, name);
}

static gboolean shows(const Frame *frame, int x, int y, const Image *wanted)
{
    g_autoptr(Image) found = image_crop(frame->picture, x, y, wanted->width, wanted->height);
    return image_equal(found, wanted);
}

static gboolean cell_shows(const Frame *frame, int column, int row, const Image *wanted)
{
    return shows(frame, frame->left + column * CELL - frame->view_x,
                 frame->top + row * CELL - frame->view_y, wanted);
}

static void check_panel(Watch *watch, const Frame *frame)
{
    const guint8 *glyphs = variable(watch, "cw_panel");
    int rows = *variable(watch, "cw_panel_rows");
    int left = (frame->picture->width - PANEL_COLUMNS * GLYPH) / 2,
        top = frame->picture->height - rows * GLYPH;
    for (int i = 0; i < rows * PANEL_COLUMNS; i++) {
        g_autoptr(Image) glyph =
            image_crop(watch->build->game->art->glyphs, glyphs[i] * GLYPH, 0, GLYPH, GLYPH);
        g_assert_true(
            shows(frame, left + i % PANEL_COLUMNS * GLYPH, top + i / PANEL_COLUMNS * GLYPH, glyph));
        watch->glyphs_seen += glyphs[i] != 0;
    }
}

static void check_cells(Watch *watch, const Frame *frame)
{
    const Art *art = watch->build->game->art;
    guint number = *variable(watch, "cw_map_number");
    const Map *map = art->maps->pdata[number];
    const Area *area = art->areas->pdata[art_area_of(art, number)];
    const guint16 *columns = (const guint16 *)variable(watch, "cw_change_column");
    const guint16 *rows = (const guint16 *)variable(watch, "cw_change_row");
    for (guint i = 0; i < *variable(watch, "cw_change_count"); i++)
        if (cell_shows(frame, columns[i], rows[i],
                       area->stamps->pdata[variable(watch, "cw_change_cell")[i] >> 1]))
            watch->stamps_seen |= 1U << i;

    for (int i = 0; i < map->columns * map->rows; i++) {
        const CellAnimation *animation =
            map->cell_animations[i] ? map->animations->pdata[map->cell_animations[i] - 1] : NULL;
        for (guint look = 0; animation && look < animation->frames->len; look++)
            if (cell_shows(frame, i % map->columns, i / map->columns,
                           animation->frames->pdata[look]))
                watch->looks_seen |= 1U << look;
    }
}

/* The panel has white in it, so this tells how bright a picture is. */
static guint reddest(const Image *picture)
{
    guint most = 0;
    for (int i = 0; i < picture->width * picture->height; i++)
        most = MAX(most, picture->pixels[i] >> 16 & 0xFF);
    return most;
}

static void check_frame(const Frame *frame, gpointer user)
{
    Watch *watch = user;
    guint darkness = *variable(watch, "cw_darkness");
    if (darkness) {
        g_assert_cmpfloat_with_epsilon(reddest(frame->picture), 255.0 * (DARK - darkness) / DARK,
                                       8);
        watch->fade_steps |= 1U << darkness;
        return;
    }
    check_panel(watch, frame);
    check_cells(watch, frame);
}

static gboolean keep_memory(guint tick, const Memory *memory, gpointer user)
{
    ((Watch *)user)->memory = memory;
    return tick < 150;
}

static void panel_fades_and_changed_and_animated_cells_show(void)
{
    g_autoptr(GError) error = NULL;
    const char *game = scratch_path("features");
    run_program((const char *[]){"cp", "-r", "tests/games/features", game, NULL}, "coreutils", NULL,
                NULL, &error);
    g_assert_no_error(error);
    g_autoptr(Build) build = build_game(game, TARGETS[0], &(BuildOptions){0}, &error);
    g_assert_no_error(error);
    g_autoptr(GPtrArray) replays = list_files("tests/games/features/replays", ".replay");
    g_autoptr(Replay) replay = replay_read(replays->pdata[0], &error);
    g_assert_no_error(error);

    Watch watch = {.build = build};
    Run run = {.replay = replay, .on_tick = keep_memory, .on_frame = check_frame, .user = &watch};
    const Machine *machine = build->target->machines[0];
    machine->play(machine, build, &run, &error);
    g_assert_no_error(error);
    g_assert_cmphex(watch.fade_steps, ==, 0x1E);
    g_assert_cmphex(watch.stamps_seen, ==, 0x7);
    g_assert_cmphex(watch.looks_seen, ==, 0x3);
    g_assert_cmpuint(watch.glyphs_seen, >, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_SCRATCH_TEST(panel_fades_and_changed_and_animated_cells_show);
    return g_test_run();
}
