/* PNG files of every colour type and depth, variants, and images as maps. */
#include "tests/support/scratch.h"
#include "tool/import/import.h"
#include "tool/import/png.h"
#include "tool/support/files.h"

#include <png.h>

enum { SIDE = 9 };

typedef struct {
    int type, depth, interlace;
    gboolean keyed; /* the first pixel's colour is transparent, through a tRNS chunk */
} Form;

static guint sample(const Form *form, int x, int y, int channel)
{
    guint level = x * 37 + y * 11 + channel * 71 + 1;
    return form->depth == 16 ? level % 256 * 257 : level % (1U << form->depth);
}

static guint level(const Form *form, int x, int y, int channel)
{
    return sample(form, x, y, channel) * 255 / ((1U << form->depth) - 1);
}

static Colour expected_colour(const Form *form, int x, int y)
{
    gboolean coloured = form->type & PNG_COLOR_MASK_COLOR;
    guint alpha = form->type & PNG_COLOR_MASK_ALPHA ? level(form, x, y, coloured ? 3 : 1) : 255;
    if (!alpha || (form->keyed && sample(form, x, y, 0) == sample(form, 0, 0, 0)))
        return 0;
    if (form->type == PNG_COLOR_TYPE_PALETTE)
        return 0xFF00C800 | sample(form, x, y, 0) << 16;
    return alpha << 24 | level(form, x, y, 0) << 16 | level(form, x, y, coloured ? 1 : 0) << 8 |
           level(form, x, y, coloured ? 2 : 0);
}

static void describe_form(png_structp png, png_infop info, const Form *form)
{
    png_set_IHDR(png, info, SIDE, SIDE, form->depth, form->type, form->interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = (png_color){i, 0xC8, 0};
    if (form->type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << form->depth);
    png_color_16 key = {0, sample(form, 0, 0, 0), sample(form, 0, 0, 1), sample(form, 0, 0, 2),
                        sample(form, 0, 0, 0)};
    if (form->keyed)
        png_set_tRNS(png, info, (png_byte[]){255, 0}, 2, &key);
}

static void write_form(const Form *form, const char *path)
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    describe_form(png, info, form);
    png_write_info(png, info);
    png_set_packing(png);

    png_byte bytes[SIDE][SIDE * 8], *rows[SIDE];
    for (int y = 0; y < SIDE; y++) {
        png_byte *next = rows[y] = bytes[y];
        for (int x = 0; x < SIDE; x++)
            for (int channel = 0; channel < png_get_channels(png, info); channel++)
                for (int bit = 0; bit < form->depth; bit += 8)
                    *next++ = sample(form, x, y, channel);
    }
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void check_form(const Form *form)
{
    write_form(form, scratch_path("form.png"));
    g_autoptr(Image) image = read_png(scratch_path("form.png"), NULL);
    g_assert_nonnull(image);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            g_assert_cmphex(image_get(image, x, y), ==, expected_colour(form, x, y));
}

static void every_form_gives_the_stored_values(void)
{
    static const struct {
        int type, least_depth, most_depth;
    } TYPES[] = {
        {PNG_COLOR_TYPE_GRAY, 1, 16},      {PNG_COLOR_TYPE_PALETTE, 1, 8},
        {PNG_COLOR_TYPE_RGB, 8, 16},       {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
        {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16},
    };
    for (guint i = 0; i < G_N_ELEMENTS(TYPES); i++)
        for (int depth = TYPES[i].least_depth; depth <= TYPES[i].most_depth; depth *= 2)
            for (int style = 0; style < (TYPES[i].type & PNG_COLOR_MASK_ALPHA ? 2 : 4); style++)
                check_form(&(Form){TYPES[i].type, depth, style & 1, style >> 1});
}

static const char *write_plain(const char *name, int width, int height, Colour colour)
{
    g_autoptr(Image) image = image_new(width, height);
    for (int i = 0; i < width * height; i++)
        image->pixels[i] = colour;
    g_assert_true(write_png(image, scratch_path(name), NULL));
    return scratch_path(name);
}

static void written_pixels_come_back(void)
{
    g_autoptr(Image) image = image_new(13, 7);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 1; i < 13 * 7; i++)
        image->pixels[i] = g_rand_int(random) | 1 << 24;
    g_assert_true(write_png(image, scratch_path("new folder/a.png"), NULL));
    g_autoptr(Image) again = read_png(scratch_path("new folder/a.png"), NULL);
    g_assert_true(image_equal(image, again));
}

static void a_file_cut_off_anywhere_is_refused(void)
{
    g_autoptr(GBytes) whole = read_bytes(write_plain("a.png", 8, 8, 0xFF102030), NULL);
    for (gsize size = 0; size < g_bytes_get_size(whole); size++) {
        g_autoptr(GError) error = NULL;
        write_bytes(scratch_path("a.png"), g_bytes_get_data(whole, NULL), size, NULL);
        g_assert_null(read_png(scratch_path("a.png"), &error));
        assert_error(error, size < 8 ? "*/a.png: error: *not a PNG*" : "*/a.png: error: *cut off*");
    }
}

static void a_huge_image_is_refused(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(read_png(write_plain("wide.png", 40000, 1, 0), &error));
    assert_error(error, "*/wide.png: error: this is 40000 x 1 px, and the limit is 32768*");
}

static void a_variant_replaces_its_image_for_one_target(void)
{
    const char *path = write_plain("hero.png", 8, 8, 0xFF0000FF);
    write_plain("Hero.MSX.png", 8, 8, 0xFF00FF00);
    write_plain("hero.gb.png", 8, 16, 0xFF00FF00);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Image) msx =
        import_image(path, &(ImportOptions){.variant = "msx", .files_read = files}, NULL);
    g_autoptr(Image) nes = import_image(path, &(ImportOptions){.variant = "nes"}, NULL);
    g_assert_cmphex(msx->pixels[0], ==, 0xFF00FF00);
    g_assert_cmphex(nes->pixels[0], ==, 0xFF0000FF);
    g_assert_cmpuint(files->len, ==, 2);

    g_autoptr(GError) error = NULL;
    g_assert_null(import_image(path, &(ImportOptions){.variant = "gb"}, &error));
    assert_error(error, "*/hero.gb.png: error: this is 8 x 16 px*/hero.png, which is 8 x 8*");
}

static void an_image_is_a_map_of_whole_tiles(void)
{
    g_autoptr(Map) map = import_map(write_plain("Title.PNG", 24, 16, 0x80FF0000), NULL, NULL);
    g_assert_cmpstr(map->name, ==, "Title");
    g_assert_true(map->columns == 3 && map->rows == 2 && map->cell_width == 8);
    g_assert_cmphex(image_get(map->picture, 23, 15), ==, 0x80FF0000);

    g_autoptr(GError) error = NULL;
    g_assert_null(import_map(write_plain("odd.png", 17, 16, 0), NULL, &error));
    assert_error(error, "*/odd.png: error: this is 17 x 16 px*multiple of 8");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_SCRATCH_TEST(every_form_gives_the_stored_values);
    ADD_SCRATCH_TEST(written_pixels_come_back);
    ADD_SCRATCH_TEST(a_file_cut_off_anywhere_is_refused);
    ADD_SCRATCH_TEST(a_huge_image_is_refused);
    ADD_SCRATCH_TEST(a_variant_replaces_its_image_for_one_target);
    ADD_SCRATCH_TEST(an_image_is_a_map_of_whole_tiles);
    return g_test_run();
}
