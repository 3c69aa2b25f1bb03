/* The Game Boy port: its drawing against its twins and against the converted art, its header, and
 * the checks that mGBA makes. The games are those of tests/gb, on the picture tests' maps. */
#include "include/cartwright/pad.h"
#include "tests/support/machines.h"
#include "tests/support/picture_game.h"
#include "tests/support/scratch.h"
#include "tool/import/png.h"
#include "tool/machine/mgba_console.h"
#include "tool/support/files.h"
#include "tool/targets/gb/gb.h"
#include "tool/trace/state.h"

static char *folder;
static Build *plain, *full;

/* The games */

/* Frames of noise in three colours. `different` of them are, and the rest repeat those. */
static void write_sheet(const char *game, const char *name, int width, int height, int frames,
                        int different)
{
    static const Colour INKS[] = {0, 0xFFF8F8F8, 0xFFF88000, 0xFF001880};
    g_autoptr(Image) sheet = image_new(width, height * frames);
    g_autoptr(GRand) random = g_rand_new_with_seed(width);
    int fresh = width * height * different;
    for (int i = 0; i < width * height * frames; i++)
        sheet->pixels[i] =
            i < fresh ? INKS[g_rand_int_range(random, 0, 4)] : sheet->pixels[i - fresh];
    g_autofree char *path = g_build_filename(game, "art", name, NULL);
    g_assert_true(write_png(sheet, path, NULL));
}

static void copy_in(const char *game, const char *from, const char *to)
{
    g_autofree char *source = g_build_filename("tests", "gb", from, NULL);
    g_autofree char *path = g_build_filename(game, to, NULL), *text = read_text(source, NULL);
    g_assert_true(text && write_text(path, text, NULL));
}

static void drop(const char *game, const char *name)
{
    g_autofree char *path = g_build_filename(game, name, NULL);
    remove_tree(path);
}

/* The plain game's sprites reach into the tiles that they share with scenery. In the full game the
 * scenery needs those, and only for that reason is the hero streamed. */
static Build *build_checks(gboolean is_full)
{
    g_autofree char *game = g_build_filename(folder, is_full ? "full" : "plain", NULL);
    picture_game_write(game, 16);
    drop(game, "src");
    copy_in(game, is_full ? "full.yaml" : "plain.yaml", "game.yaml");
    copy_in(game, "checks.c", "src/gb/checks.c");
    copy_in(game, "hardware.s", "src/gb/hardware.s");
    write_sheet(game, "pair.png", 16, 16, is_full ? 50 : 45, is_full ? 4 : 45);
    write_sheet(game, "odd.png", 24, 20, 2, 2);
    if (is_full) {
        write_sheet(game, "hero.png", 32, 32, 11, 11);
        copy_in(game, "options.c", "src/options.c");
    } else {
        drop(game, "maps/large.tmx");
    }
    g_autoptr(GError) error = NULL;
    Build *build = build_game(game, &GB_TARGET, &(BuildOptions){0}, &error);
    g_assert_no_error(error);

    static const char *const OPTIONS[] = {
        "CW_GB_ANCHORS", "CW_GB_WIDE_POSES", "CW_GB_WIDE_BLOCKS",   "CW_GB_STREAMS",
        "CW_USES_LIFT",  "CW_USES_DEPTH",    "CW_USES_CELL_CHANGES"};
    for (guint i = 0; i < G_N_ELEMENTS(OPTIONS); i++)
        if (build_constant(build, OPTIONS[i]) != is_full)
            g_error("%s is not %d", OPTIONS[i], is_full);
    return build;
}

static const Build *built(gboolean is_full)
{
    Build **build = is_full ? &full : &plain;
    if (!*build)
        *build = build_checks(is_full);
    return *build;
}

/* Twins */

typedef struct {
    const Build *build;
    json_t *state;
} Last;

static gboolean keep_state(guint tick, const Memory *memory, gpointer user)
{
    Last *last = user;
    json_decref(last->state);
    last->state = state_read(last->build, tick, memory);
    return TRUE;
}

static int variable(const Last *last, const char *name)
{
    const json_t *value = json_object_get(json_object_get(last->state, "vars"), name);
    g_assert_nonnull(value);
    return (int)json_integer_value(value);
}

static void check_twins(const Machine *machine, gboolean is_full, int rounds)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Replay) replay = replay_of("1 a\n%d -\n", rounds);
    Last last = {built(is_full), NULL};
    machine->play(machine, last.build, &(Run){replay, .on_tick = keep_state, .user = &last},
                  &error);
    g_assert_no_error(error);
    g_assert_cmpint(variable(&last, "rounds"), ==, rounds);
    g_assert_cmpint(variable(&last, "wrong_sprites"), ==, 0);
    g_assert_cmpint(variable(&last, "wrong_strips"), ==, 0);
    g_assert_cmpint(variable(&last, "sprites_seen"), >, 10 * rounds);
    g_assert_cmpint(variable(&last, "strips_seen"), >, rounds / 2);
    g_assert_cmpint(variable(&last, "full_tables"), >, 0);
    json_decref(last.state);
}

static void assembly_draws_as_its_twins_do(void)
{
    for (gboolean is_full = FALSE; is_full <= TRUE; is_full++) {
        check_twins(&GAMBATTE_GBC, is_full, 120);
        check_twins(&MGBA_DMG, is_full, 20);
    }
}

/* Poses */

typedef struct {
    int x, y;
    guint pose;
} Sighting;

typedef struct {
    const Build *build;
    const Machine *machine;
    Sprites *sprites;
    Image *scenery;
    GArray *sightings; /* of the player, by tick */
    guint whole, cut;  /* how many pictures of it there were */
} Gallery;

static gboolean note_player(guint tick, const Memory *memory, gpointer user)
{
    const Gallery *gallery = user;
    const Build *build = gallery->build;
    gsize slot = *memory->find(memory, "cw_player");
    const guint8 *record =
        memory->find(memory, "cw_actor_bytes") + slot * build_constant(build, "CW_SLOT_STEP");
    gint16 words[3];
    static const char *const FIELDS[] = {"CW_AT_X", "CW_AT_Y", "CW_AT_POSE"};
    for (guint i = 0; i < G_N_ELEMENTS(FIELDS); i++) {
        const guint8 *word = record + build_constant(build, FIELDS[i]);
        words[i] = (gint16)(word[0] | word[1] << 8);
    }
    Sighting sighting = {words[0], words[1] - record[build_constant(build, "CW_AT_LIFT")],
                         words[2]};
    g_array_append_val(g_array_set_size(gallery->sightings, tick), sighting);
    return TRUE;
}

static void check_pose(const Frame *frame, gpointer user)
{
    Gallery *gallery = user;
    if (!frame->visible)
        return;
    const Art *art = gallery->build->game->art;
    const Sighting *seen = &g_array_index(gallery->sightings, Sighting, frame->tick);
    const Pose *pose = &g_array_index(art->poses, Pose, seen->pose);
    g_autoptr(Image) wanted =
        image_crop(gallery->scenery, frame->view_x, frame->view_y, frame->width, frame->height);
    if (pose->picture) {
        g_autoptr(Image) picture = sprites_picture(gallery->sprites, art, seen->pose,
                                                   GB_TARGET.rules, gallery->machine->shades);
        int left = frame->view_x - seen->x - pose->x, top = frame->view_y - seen->y - pose->y;
        g_autoptr(Image) over = image_crop(picture, left, top, frame->width, frame->height);
        gboolean shows = FALSE;
        for (int i = 0; i < frame->width * frame->height; i++) {
            shows |= over->pixels[i] != 0;
            wanted->pixels[i] = over->pixels[i] ? over->pixels[i] : wanted->pixels[i];
        }
        gboolean is_cut = left > 0 || top > 0 || left + frame->width < picture->width ||
                          top + frame->height < picture->height;
        *(is_cut ? &gallery->cut : &gallery->whole) += shows;
    }
    g_autoptr(Image) found =
        image_crop(frame->picture, frame->left, frame->top, frame->width, frame->height);
    if (!image_equal(wanted, found))
        g_error("%s, tick %u: pose %u at %d,%d is not as converted", gallery->machine->name,
                frame->tick, seen->pose, seen->x - frame->view_x, seen->y - frame->view_y);
}

static void check_gallery(const Machine *machine, gboolean is_full)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Replay) replay = replay_of("1 b\n400 -\n");
    const Build *build = built(is_full);
    const Art *art = build->game->art;
    g_autoptr(Scenery) scenery = convert_scenery(art, art_area_of(art, 0), GB_TARGET.rules, NULL);
    g_autoptr(Image) picture = scenery_picture(scenery, 0, GB_TARGET.rules, machine->shades);
    g_autoptr(Sprites) sprites = convert_sprites(art, GB_TARGET.rules, NULL);
    g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(Sighting));
    Gallery gallery = {build, machine, sprites, picture, sightings, 0, 0};
    Run run = {replay, .on_tick = note_player, .on_frame = check_pose, .user = &gallery};
    machine->play(machine, build, &run, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(gallery.whole, >, 20);
    g_assert_cmpuint(gallery.cut, >, 10);
}

static void every_kind_of_pose_shows_as_converted(void)
{
    for (const Machine *const *machine = GB_TARGET.machines; *machine; machine++) {
        check_gallery(*machine, FALSE);
        check_gallery(*machine, TRUE);
    }
}

/* The cartridge and mGBA */

static void header_passes_the_boot_roms_check(void)
{
    g_autoptr(GBytes) file = read_bytes(built(FALSE)->output, NULL);
    gsize size;
    const guint8 *rom = g_bytes_get_data(file, &size);
    guint8 header_sum = 0x19;
    for (guint at = 0x134; at <= 0x14D; at++)
        header_sum += rom[at];
    g_assert_cmpuint(header_sum, ==, 0);
    g_assert_cmpstr((const char *)rom + 0x134, ==, "CAFE NO  9 ");
    g_assert_cmphex(rom[0x143], ==, 0x80);
    g_assert_cmphex(rom[0x147], ==, 0x19);
    g_assert_cmpuint(0x8000 << rom[0x148], ==, size);
    g_assert_cmpuint(rom[0x149], ==, 0);
}

static void mgba_catches_what_the_hardware_forbids(void)
{
    static const char *const CASES[][2] = {
        {"up", "*used video memory while a line was being drawn (at $*"},
        {"left", "*turned the screen off outside the vertical blank*"},
        {"right", "*sent the sprites outside the vertical blank*"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Replay) replay = replay_of("3 %s\n", CASES[i][0]);
        MGBA_DMG.play(&MGBA_DMG, built(FALSE), &(Run){.replay = replay}, &error);
        assert_error(error, CASES[i][1]);
    }
}

static void mgba_notices_the_oam_bug(void)
{
    g_autoptr(GBytes) rom = read_bytes(built(FALSE)->output, NULL);
    g_autoptr(Console) console = console_new(rom, 0, NULL);
    guint steps[2] = {0};
    for (guint frame = 0; frame < 40;) {
        console_hold(console, frame < 30 ? 0 : CW_DOWN);
        Step step = console_step(console);
        steps[frame >= 30] += step.oam_bug;
        frame += step.frame_ended;
    }
    g_assert_cmpuint(steps[0], ==, 0);
    g_assert_cmpuint(steps[1], >, 0);
}

static void count_frame(const FrameCost *cost, gpointer user)
{
    enum { FRAME = 70224, LONGEST_INSTRUCTION = 24 };
    guint *counts = user;
    if (cost->tick < 2)
        return;
    counts[cost->late]++;
    if (cost->late)
        g_assert_cmpuint(ABS((int)cost->cycles - FRAME), <=, LONGEST_INSTRUCTION);
    else
        g_assert_cmpuint(cost->cycles, <, FRAME);
}

static void mgba_counts_a_late_frame_whole(void)
{
    guint busy[2] = {0}, idle[2] = {0};
    g_autoptr(Replay) comparing = replay_of("6 a\n"), waiting = replay_of("21 -\n");
    const Build *build = built(FALSE);
    g_assert_true(MGBA_DMG.play(&MGBA_DMG, build,
                                &(Run){comparing, .on_cost = count_frame, .user = busy}, NULL));
    g_assert_true(MGBA_DMG.play(&MGBA_DMG, build,
                                &(Run){waiting, .on_cost = count_frame, .user = idle}, NULL));
    g_assert_cmpuint(busy[TRUE], >, 10);
    g_assert_cmpuint(idle[TRUE], ==, 0);
    g_assert_cmpuint(idle[FALSE], >=, 20);
}

#define ADD_TEST(function) g_test_add_func("/gb/" #function, function)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    folder = g_dir_make_tmp("cartwright-gb-XXXXXX", NULL);
    ADD_TEST(header_passes_the_boot_roms_check);
    ADD_TEST(mgba_catches_what_the_hardware_forbids);
    ADD_TEST(mgba_notices_the_oam_bug);
    ADD_TEST(mgba_counts_a_late_frame_whole);
    ADD_TEST(assembly_draws_as_its_twins_do);
    ADD_TEST(every_kind_of_pose_shows_as_converted);
    int status = g_test_run();
    g_clear_pointer(&plain, build_free);
    g_clear_pointer(&full, build_free);
    remove_tree(folder);
    g_free(folder);
    return status;
}
