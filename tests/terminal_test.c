/* The terminal's keys, and the bytes that it is sent. terminal.bats plays in a real one. */
#include "include/cartwright/pad.h"
#include "player/terminal/colours.h"
#include "player/terminal/keys.h"

#define RIGHT "\033[C"
#define LEFT "\033[D"
#define HAS_RELEASES "\033[?15u"

static Controls type(Keys *keys, const char *text)
{
    return keys_read(keys, text, strlen(text));
}

/* For how many of the next frames all of these buttons stay held. */
static guint frames_held(Keys *keys, guint8 buttons)
{
    guint frames = 0;
    while (frames < 1000 && (type(keys, "").pads[0] & buttons) == buttons)
        frames++;
    return frames;
}

static void with_releases_a_button_is_held_with_its_key(void)
{
    Keys keys = {0};
    g_assert_cmphex(type(&keys, HAS_RELEASES RIGHT "\033[120u").pads[0], ==, CW_RIGHT | CW_A);
    g_assert_cmpuint(frames_held(&keys, CW_RIGHT | CW_A), ==, 1000);
    g_assert_cmphex(type(&keys, "\033[120;1:2u\033[120;1:3u").pads[0], ==, CW_RIGHT);
    g_assert_cmphex(type(&keys, "\033[1;5:3C").pads[0], ==, 0);

    /* Within one frame, with Num Lock on; and the key that lies where X does, in Russian. */
    g_assert_cmphex(type(&keys, "\033[13;129u\033[13;129:3u").pads[0], ==, CW_START);
    g_assert_cmphex(type(&keys, "\033[1095::120u").pads[0], ==, CW_A);
    g_assert_cmphex(type(&keys, "\033[O").pads[0], ==, 0);
    g_assert_cmphex(type(&keys, "\033[100u").pads[1], ==, CW_RIGHT);
}

static void with_releases_control_keys_still_work(void)
{
    Keys keys = {0};
    g_assert_cmphex(type(&keys, HAS_RELEASES "\033[122;5u").pads[0], ==, 0);
    g_assert_true(keys.suspends);
    g_assert_true(type(&keys, "\033[99;5u").quit);
    g_assert_true(type(&keys, "\033[27u").quit);
    g_assert_false(type(&keys, "\033[27;1:3u").quit);
}

static void without_releases_there_are_high_and_low_jumps(void)
{
    Keys keys = {0};
    type(&keys, "x");
    g_assert_cmpuint(frames_held(&keys, CW_A), ==, 31);
    type(&keys, "c");
    g_assert_cmpuint(frames_held(&keys, CW_A), ==, 5);
}

static void without_releases_a_run_goes_on_through_a_jump(void)
{
    Keys keys = {0};
    g_assert_cmphex(type(&keys, "v" RIGHT).pads[0], ==, CW_B | CW_RIGHT);
    for (guint frame = 1; frame <= 60; frame++)
        g_assert_cmphex(type(&keys, frame % 2 ? "" : RIGHT).pads[0], ==, CW_B | CW_RIGHT);
    g_assert_cmphex(type(&keys, " ").pads[0], ==, CW_B | CW_RIGHT | CW_A);
    g_assert_cmpuint(frames_held(&keys, CW_B | CW_RIGHT), ==, 43);

    g_assert_cmphex(type(&keys, "v\033[1;2C").pads[0], ==, CW_RIGHT);
    g_assert_cmpuint(frames_held(&keys, CW_RIGHT), ==, 1000);
    g_assert_cmphex(type(&keys, LEFT).pads[0], ==, CW_LEFT);
}

static void without_releases_a_second_tap_is_a_second_press(void)
{
    Keys keys = {0};
    type(&keys, "x");
    for (guint frame = 0; frame < 10; frame++)
        type(&keys, "");
    g_assert_cmphex(type(&keys, "x").pads[0], ==, 0);
    g_assert_cmphex(type(&keys, "").pads[0], ==, CW_A);
}

static void a_sequence_may_come_in_pieces_and_escape_alone_quits(void)
{
    Keys keys = {0};
    g_assert_false(type(&keys, "\033").quit);
    g_assert_false(type(&keys, "[").quit);
    g_assert_cmphex(type(&keys, "C\033OA").pads[0], ==, CW_RIGHT | CW_UP);
    gboolean quit = type(&keys, "\033").quit;
    for (guint frame = 0; frame < 4; frame++)
        quit |= type(&keys, "").quit;
    g_assert_true(quit);
}

static void noise_holds_nothing_for_ever(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Keys keys = {0};
    static const char ALPHABET[] = "\033\033[[;:019Cxu~\377";
    for (guint frame = 0; frame < 5000; frame++) {
        char noise[100];
        for (guint i = 0; i < sizeof noise; i++)
            noise[i] = ALPHABET[g_rand_int_range(random, 0, sizeof ALPHABET)];
        keys_read(&keys, noise, g_rand_int_range(random, 0, sizeof noise));
    }
    g_assert_cmpuint(frames_held(&keys, CW_A), <, 40);
}

static char *sent(const char *before_text, Letter letter, Depth depth)
{
    g_autoptr(Grid) before = grid_new(8, 2), now = grid_new(8, 2);
    GString *bytes = g_string_new(NULL);
    grid_print(before, 0, 1, before_text, 0, 0);
    grid_print(now, 0, 1, before_text, 0, 0);
    grid_put(now, 2, 1, letter);
    grid_send(before, NULL, depth, bytes);
    grid_send(now, before, depth, g_string_truncate(bytes, 0));
    g_string_replace(bytes, "\033[?2026h", "", 1);
    g_string_replace(bytes, "\033[?2026l", "", 1);
    return g_string_free(bytes, FALSE);
}

static void only_changes_are_sent_in_the_colours_that_there_are(void)
{
    const Letter PIXELS = {UPPER_HALF, 0xFFFFFFFF, 0xFF000000};
    const struct {
        Letter letter;
        Depth depth;
        const char *bytes;
    } CASES[] = {
        {{'c', 0, 0}, DEPTH_TRUE, ""},
        {PIXELS, DEPTH_TRUE, "\033[2;3H\033[48;2;0;0;0m\033[38;2;255;255;255m▀\033[0m"},
        {PIXELS, DEPTH_256, "\033[2;3H\033[48;5;16m\033[38;5;231m▀\033[0m"},
        {PIXELS, DEPTH_16, "\033[2;3H\033[40m\033[97m▀\033[0m"},
        {{0xE9, 0xFFFF0000, 0}, DEPTH_PLAIN, "\033[2;3He"},
        {{0x2665, 0xFFFF0000, 0}, DEPTH_PLAIN, "\033[2;3H*"},
        {{'\033', 0, 0}, DEPTH_TRUE, "\033[2;3H?"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *bytes = sent("abcdef", CASES[i].letter, CASES[i].depth);
        g_assert_cmpstr(bytes, ==, CASES[i].bytes);
    }
}

static void small_art_comes_back_exactly_and_a_speck_still_shows(void)
{
    g_autoptr(Image) art = image_new(2, 2), speck = image_new(8, 8);
    image_set(art, 0, 0, 0xFF123456);
    image_set(art, 1, 1, 0xFF000000);
    g_autoptr(Image) large = image_enlarge(art, 4), small = shrunk(large, 4, 4, TRUE);
    g_assert_true(image_equal(art, small));

    image_set(speck, 5, 1, 0xFFFFFFFF);
    g_autoptr(Image) dot = shrunk(speck, 4, 4, FALSE);
    g_assert_cmphex(image_get(dot, 1, 0), ==, 0xFFFFFFFF);
}

#define ADD_TEST(function) g_test_add_func("/" #function, function)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST(with_releases_a_button_is_held_with_its_key);
    ADD_TEST(with_releases_control_keys_still_work);
    ADD_TEST(without_releases_there_are_high_and_low_jumps);
    ADD_TEST(without_releases_a_run_goes_on_through_a_jump);
    ADD_TEST(without_releases_a_second_tap_is_a_second_press);
    ADD_TEST(a_sequence_may_come_in_pieces_and_escape_alone_quits);
    ADD_TEST(noise_holds_nothing_for_ever);
    ADD_TEST(only_changes_are_sent_in_the_colours_that_there_are);
    ADD_TEST(small_art_comes_back_exactly_and_a_speck_still_shows);
    return g_test_run();
}
