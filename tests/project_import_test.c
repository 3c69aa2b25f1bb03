/* What game.yaml makes of other formats: tags, scales, roles and worlds. Each test changes a copy
 * of the game in tests/formats. */
#include "engine/cells.h"
#include "tests/support/scratch.h"
#include "tool/import/import.h"
#include "tool/import/png.h"
#include "tool/project/project.h"
#include "tool/support/files.h"
#include "tool/support/process.h"

#define HEAD "name: x\nstart: west\nignore: [sign, coin, water]\n"
#define HERO "actors:\n  player:\n    sprite: art/hero.aseprite\n"
#define GAME HEAD HERO /* six lines */

static void copy_game(void)
{
    g_autofree char *from = resource_path("tests/formats/maps"),
                    *art = resource_path("tests/formats/art");
    g_assert_true(run_program((const char *[]){"cp", "-r", from, art, scratch_path("."), NULL},
                              "coreutils", NULL, NULL, NULL));
}

static Game *load_for(const char *variant, const char *settings)
{
    g_autoptr(GError) error = NULL;
    scratch_write("game.yaml", "%s", settings);
    Game *game = project_load(scratch_path("."), variant, &error);
    g_assert_no_error(error);
    return game;
}

static void assert_mistake(const char *variant, const char *settings, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    scratch_write("game.yaml", "%s", settings);
    g_assert_null(project_load(scratch_path("."), variant, &error));
    assert_error(error, pattern);
}

static int number_of(const Game *game, const char *identifier)
{
    for (guint i = 0; i < game->constants->len; i++)
        if (g_str_equal(((const Constant *)game->constants->pdata[i])->identifier, identifier))
            return (int)((const Constant *)game->constants->pdata[i])->value;
    g_assert_not_reached();
}

/* The player's poses as "frame:ticks", until they hold or come round. */
static void assert_plays(const Game *game, const char *animation, const char *wanted)
{
    g_autoptr(Reel) reel = import_reel(scratch_path("art/hero.aseprite"), NULL, NULL);
    g_autoptr(GString) seen = g_string_new("");
    guint clip = get_entry(game->settings, "clip_of", number_of(game, animation));
    guint first = get_entry(game->settings, "clip_first", clip), index = first, frame = 0;
    const Pose *pose;
    do {
        pose = &g_array_index(game->art->poses, Pose, index);
        g_assert_true(
            g_ptr_array_find_with_equal_func(reel->frames, pose->picture, image_equal, &frame));
        g_string_append_printf(seen, "%s%u:%u", seen->len ? " " : "", frame, pose->ticks);
        index = pose->next;
    } while (pose->ticks && index != first);
    g_assert_cmpstr(seen->str, ==, wanted);
}

static void tags_become_animations_with_their_own_times(void)
{
    copy_game();
    scratch_write("maps/propertytypes.json", "[{\"name\": \"no map\"}]");
    g_autoptr(Game) game = load_for(NULL, GAME);
    assert_plays(game, "ANIMATION_IDLE", "0:0");
    assert_plays(game, "ANIMATION_WALK", "1:3 2:12 3:9 2:12");
    assert_plays(game, "ANIMATION_WAVE", "3:9 2:12 2:0");
    g_assert_cmpint(get_entry(game->settings, "kind_ways", 0), ==, 2);
    g_assert_cmpuint(((const Kind *)game->kinds->pdata[0])->width, ==, 8);
}

static void settings_rename_retime_and_replace_tags(void)
{
    copy_game();
    g_autoptr(Game) game =
        load_for(NULL, GAME "    animations: { idle: [0, 3], walk: { ticks: 5 }, bow: WAVE }\n");
    assert_plays(game, "ANIMATION_IDLE", "0:6 3:9");
    assert_plays(game, "ANIMATION_WALK", "1:5 2:5 3:5 2:5");
    assert_plays(game, "ANIMATION_BOW", "3:9 2:12 2:0");
    assert_mistake(NULL, GAME "    animations: { bow: wav }\n",
                   "*:7: error: the sprite has no tag 'wav'; did you mean 'wave'?");
    assert_mistake(NULL, GAME "    frame: [4, 4]\n",
                   "*:7: error: the sprite has frames of its own*");
}

static void write_enlarged(const char *from, int times, const char *to)
{
    g_autoptr(Reel) reel = import_reel(scratch_path(from), NULL, NULL);
    g_autoptr(Image) strip = reel_strip(reel), large = image_enlarge(strip, times);
    g_assert_true(write_png(large, scratch_path(to), NULL));
}

static void a_variant_replaces_the_frames_and_keeps_the_times(void)
{
    copy_game();
    g_autoptr(Image) strip = image_new(32, 8);
    image_set(strip, 0, 0, 0xFF123456);
    g_assert_true(write_png(strip, scratch_path("art/hero.msx.png"), NULL));
    g_autoptr(Game) game = load_for("msx", GAME);
    g_assert_cmphex(image_get(g_array_index(game->art->poses, Pose, 0).picture, 0, 0), ==,
                    0xFF123456);
    g_assert_cmpuint(g_array_index(game->art->poses, Pose, 1).ticks, ==, 3);
}

static void enlarged_art_is_told_its_scale_and_then_fits(void)
{
    copy_game();
    write_enlarged("art/hero.aseprite", 3, "art/Big Hero.png");
#define BIG HEAD "actors:\n  player:\n    sprite: ART\\big hero.PNG\n"
    assert_mistake(NULL, BIG, "*:6: error: the image is 96 x 24, *add 'scale: 3'");
    g_autoptr(Game) game = load_for(NULL, BIG "    scale: 3\n    frame: [8, 8]\n");
    assert_plays(game, "ANIMATION_IDLE", "0:8 1:8 2:8 3:8");

    scratch_write("maps/wide.tmx", "<map width='4' height='2' tilewidth='32' tileheight='32'/>");
    assert_mistake(NULL, GAME, "*wide.tmx: error: this map's cells are 32 x 32 px,*'scale: 2'*");
    g_autoptr(Game) scaled = load_for(NULL, GAME "maps: { wide: { scale: 2 } }\n");
    g_assert_cmpint(((const Level *)scaled->levels->pdata[number_of(scaled, "MAP_WIDE")])->size[0],
                    ==, 64);
}

static void roles_for_the_game_give_way_to_those_for_a_map(void)
{
    copy_game();
    g_autoptr(Game) game =
        load_for(NULL, GAME "layers: { Top: [drawn, collision], ground: ignored }\nmaps: { west: { "
                            "layers: { ground: drawn } } }\n");
    const Level *west = game->levels->pdata[number_of(game, "MAP_WEST")],
                *east = game->levels->pdata[number_of(game, "MAP_EAST")];
    g_assert_cmpuint(*level_cell(west, 5, 2), ==, CW_CELL_SOLID);
    g_assert_cmpuint(*level_cell(west, 0, 0), ==, CW_CELL_SOLID);
    g_assert_cmpuint(*level_cell(east, 0, 0), ==, 0);
    g_assert_false(uses_feature(game->settings, "FRONT"));
    assert_mistake(NULL, GAME "layers: { tpo: front }\n",
                   "*:7: error: there is no layer 'tpo'; did you mean 'top'?");
    assert_mistake(NULL, GAME "layers: { top: [front, ignored] }\n",
                   "*:7: error: give the layer 'top' one or more of*");
    assert_mistake(NULL, GAME "maps: { east: { layers: { top: front } } }\n",
                   "*:7: error: there is no layer 'top'*");
}

static void no_break_spaces_from_a_web_page_are_spaces(void)
{
    copy_game();
    g_autoptr(Game) game =
        load_for(NULL, GAME "\u00A0 \u00A0\u00A0box:\u00A0[3, 4]\ntitle: A\u00A0B\n");
    g_assert_cmpuint(((const Kind *)game->kinds->pdata[0])->width, ==, 3);
    g_assert_cmpstr(game->title, ==, "A\u00A0B");
}

static void maps_open_only_where_they_touch(void)
{
    copy_game();
    g_autoptr(Game) game = load_for(NULL, GAME "maps: { east: { beyond: { left: nothing } } }\n");
    int upper = number_of(game, "MAP_UPPER"), east = number_of(game, "MAP_EAST");
    const Level *level = game->levels->pdata[upper];
    g_assert_cmpint(get_entry(game->settings, "map_beyond", upper * 4 + 2), ==,
                    number_of(game, "MAP_LOWER"));
    g_assert_cmpuint(*level_cell(level, 0, 3), ==, CW_CELL_SOLID);
    g_assert_cmpuint(*level_cell(level, 1, 3), ==, CW_CELL_PARTIAL);
    g_assert_cmpint(get_entry(game->settings, "map_beyond", east * 4 + 1), !=,
                    number_of(game, "MAP_WEST"));
}

static void maps_whose_names_would_clash_are_named(void)
{
    copy_game();
    scratch_write("maps/my cave.tmx", "<map width='2' height='2' tilewidth='8' tileheight='8'/>");
    scratch_write("maps/my_cave.tmx", "<map width='2' height='2' tilewidth='8' tileheight='8'/>");
    assert_mistake(NULL, GAME, "*my_cave.tmx: error: 'my cave' and 'my_cave' would both be*");
}

static void too_many_colours_in_icons_name_the_file_that_has_them(void)
{
    copy_game();
    g_autoptr(Image) icon = image_new(8, 8);
    g_assert_true(write_png(icon, scratch_path("art/icons.png"), NULL));
    for (int i = 0; i < 5; i++)
        icon->pixels[i] = 0xFF101010 + i;
    g_assert_true(write_png(icon, scratch_path("art/icons.msx.png"), NULL));
    assert_mistake("msx", GAME "hud: ['{dot}']\nicons: { image: art/icons.png, names: [dot] }\n",
                   "*art/icons.msx.png: error: the font and icons have * colours*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_SCRATCH_TEST(tags_become_animations_with_their_own_times);
    ADD_SCRATCH_TEST(settings_rename_retime_and_replace_tags);
    ADD_SCRATCH_TEST(a_variant_replaces_the_frames_and_keeps_the_times);
    ADD_SCRATCH_TEST(enlarged_art_is_told_its_scale_and_then_fits);
    ADD_SCRATCH_TEST(roles_for_the_game_give_way_to_those_for_a_map);
    ADD_SCRATCH_TEST(no_break_spaces_from_a_web_page_are_spaces);
    ADD_SCRATCH_TEST(maps_open_only_where_they_touch);
    ADD_SCRATCH_TEST(maps_whose_names_would_clash_are_named);
    ADD_SCRATCH_TEST(too_many_colours_in_icons_name_the_file_that_has_them);
    return g_test_run();
}
