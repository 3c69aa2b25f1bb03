#include "tool/project/font.h"

#include "tool/import/import.h"
#include "tool/support/files.h"

enum { SIDE = 8, MOST_GLYPHS = 160, MOST_COLOURS = 4 };

/* An image of glyphs, and the characters that they are, row by row. */
typedef struct {
    Image *image;
    char *characters;
} Sheet;

struct Font {
    Loader *loader;
    Sheet own, built_in;
    Colour paper, ink;
    Place place, own_place; /* of the last image read, and of the font's own */
    Place excess;           /* of the image that brought one colour too many */
    GHashTable *colours;
    GPtrArray *glyphs;   /* of Image */
    GHashTable *numbers; /* character to glyph + 1 */
};

void font_free(Font *font)
{
    g_free(font->own.image);
    g_free(font->own.characters);
    g_free(font->built_in.image);
    g_free(font->built_in.characters);
    g_ptr_array_unref(font->glyphs);
    g_hash_table_unref(font->numbers);
    g_hash_table_unref(font->colours);
    g_free(font);
}

static Colour node_colour(Node *node, Colour fallback)
{
    const char *text = node_text(node, NULL);
    if (text && g_regex_match_simple("^#?[[:xdigit:]]{6}\\z", text, 0, 0))
        return 0xFF000000 | g_ascii_strtoull(text + (*text == '#'), NULL, 16);
    if (text)
        node_mistake(node, "'%s' is not a colour; write it in quotes, such as \"#ffcc00\"", text);
    return fallback;
}

static int glyphs_in(const Image *image)
{
    return image ? image->width / SIDE * (image->height / SIDE) : 0;
}

/* What is transparent is paper. The built-in font has no colour of its own, and takes the ink. */
static guint add_glyph(Font *font, const Image *sheet, int index, gunichar character)
{
    int columns = sheet ? sheet->width / SIDE : 0;
    Image *glyph =
        sheet ? image_crop(sheet, index % columns * SIDE, index / columns * SIDE, SIDE, SIDE)
              : image_new(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        glyph->pixels[i] = glyph->pixels[i] >> 24 < 128    ? font->paper
                           : sheet == font->built_in.image ? font->ink
                                                           : glyph->pixels[i] | 0xFF000000;
    for (int i = 0; i < SIDE * SIDE; i++)
        if (g_hash_table_add(font->colours, GUINT_TO_POINTER(glyph->pixels[i])) &&
            g_hash_table_size(font->colours) == MOST_COLOURS + 1)
            font->excess = sheet == font->own.image ? font->own_place : font->place;
    g_ptr_array_add(font->glyphs, glyph);
    g_array_append_val(font->loader->game->art->glyph_characters, character);
    return font->glyphs->len - 1;
}

static Image *read_sheet(Font *font, Node *node, glong needed)
{
    if (!node)
        return NULL;
    Image *image = node_image(font->loader, node);
    if (image && (image->width % SIDE || image->height % SIDE || glyphs_in(image) < needed)) {
        node_mistake(node, "the image is %d x %d; it must be a grid of %ld or more glyphs of 8 x 8",
                     image->width, image->height, needed);
        g_clear_pointer(&image, g_free);
    }
    if (image) {
        g_autofree char *path = node_path(font->loader, node);
        g_autofree char *variant =
            font->loader->variant ? find_variant(path, font->loader->variant) : NULL;
        font->place = place_at(variant ? variant : path, 0);
    }
    return image;
}

static char *one_line(const char *text)
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    GString *line = g_string_new(composed);
    g_string_replace(line, "\n", "", 0);
    return g_string_free(line, FALSE);
}

static void load_sheets(Font *font, Node *node)
{
    g_autofree char *image = resource_path("engine/font.png"),
                    *list = resource_path("engine/font.txt");
    GError *error = NULL;
    g_autofree char *characters = read_text(list, &error);
    font->built_in.characters = one_line(characters ? characters : "");
    font->built_in.image = error ? NULL : import_image(image, &(ImportOptions){0}, &error);
    keep_error(font->loader, error);

    /* Unless it says otherwise, a font is ASCII from the space on. */
    Node *given = node_option(node, "characters");
    font->own.characters = one_line(node_text(given, font->built_in.characters));
    font->own.image =
        read_sheet(font, node && node->type == NODE_MAPPING ? node_get(node, "image") : node,
                   given ? g_utf8_strlen(font->own.characters, -1) : 1);
    if (!given)
        font->own.characters[MIN(strlen(font->own.characters), '~' - ' ' + 1)] = '\0';
}

static void load_icons(Font *font, Node *icons)
{
    Node *names = node_need(icons, "names", "[heart, key]"), *given = node_get(icons, "characters");
    g_autoptr(Image) sheet =
        read_sheet(font, node_need(icons, "image", "art/icons.png"), node_length(names));
    g_autofree char *characters = one_line(node_text(given, ""));
    glong count = g_utf8_strlen(characters, -1);
    if (given && count != node_length(names))
        node_mistake(given, "there are %ld characters for %u icons; give one for each name", count,
                     node_length(names));
    for (guint i = 0; sheet && i < node_length(names); i++) {
        const char *name = node_text(node_at(names, i), "");
        gunichar character =
            g_utf8_get_char(i < count ? g_utf8_offset_to_pointer(characters, i) : name);
        name_add(font->loader, "ICON_", name, add_glyph(font, sheet, (int)i, character),
                 names->place);
    }
}

Font *font_load(Loader *loader)
{
    Node *node = node_get(loader->root, "font"), *icons = node_get(loader->root, "icons");
    Font *font = g_new(Font, 1);
    *font = (Font){
        .loader = loader,
        .paper = node_colour(node_option(node, "paper"), 0xFF000000),
        .ink = node_colour(node_option(node, "ink"), 0xFFFFFFFF),
        .place = loader->root->place,
        .glyphs = g_ptr_array_new_with_free_func(g_free),
        .colours = g_hash_table_new(NULL, NULL),
        .numbers = g_hash_table_new(NULL, NULL),
    };
    load_sheets(font, node);
    font->own_place = font->place;
    add_glyph(font, NULL, 0, ' ');
    g_hash_table_insert(font->numbers, GUINT_TO_POINTER(' '), GUINT_TO_POINTER(1));
    g_hash_table_insert(font->numbers, GUINT_TO_POINTER(0xA0), GUINT_TO_POINTER(1));

    /* The engine counts on the digits being in a row, so they come first if any might be needed. */
    for (gunichar digit = '0'; digit <= '9' && loader->game->variables->len; digit++)
        font_glyph(font, digit, loader->root);
    set_number(loader->settings, "GLYPH_ZERO", 1);

    load_icons(font, icons);
    return font;
}

static int index_in(const Sheet *sheet, gunichar character)
{
    const char *found = g_utf8_strchr(sheet->characters, -1, character);
    glong index = found ? g_utf8_pointer_to_offset(sheet->characters, found) : -1;
    return index < glyphs_in(sheet->image) ? (int)index : -1;
}

guint font_glyph(Font *font, gunichar character, Node *text)
{
    /* Word processors curl quotes and lengthen dashes. */
    character = character == 0x2018 || character == 0x2019   ? '\''
                : character == 0x201C || character == 0x201D ? '"'
                : character == 0x2013 || character == 0x2014 ? '-'
                : character == '\t'                          ? ' '
                                                             : character;
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(font->numbers, GUINT_TO_POINTER(character)));
    if (known)
        return known - 1;
    const Sheet *sheet = index_in(&font->own, character) >= 0 ? &font->own : &font->built_in;
    if (index_in(sheet, character) < 0) {
        char letter[8] = {0};
        g_unichar_to_utf8(character, letter);
        node_mistake(text,
                     "the font has no '%s' (U+%04X); write something else, or draw it in a "
                     "'font' of your own",
                     g_unichar_isprint(character) ? letter : "?", character);
        return 0;
    }
    guint glyph = add_glyph(font, sheet->image, index_in(sheet, character), character);
    g_hash_table_insert(font->numbers, GUINT_TO_POINTER(character), GUINT_TO_POINTER(glyph + 1));
    return glyph;
}

void font_finish(Font *font)
{
    Art *art = font->loader->game->art;
    guint count = font->glyphs->len;
    art->glyphs = image_new((int)count * SIDE, SIDE);
    art->glyphs_place = font->place;
    for (int x = 0; x < art->glyphs->width; x++) {
        for (int y = 0; y < SIDE; y++)
            image_set(art->glyphs, x, y, image_get(font->glyphs->pdata[x / SIDE], x % SIDE, y));
    }
    if (g_hash_table_size(font->colours) > MOST_COLOURS)
        mistake(font->loader->yaml, font->excess,
                "the font and icons have %u colours with the paper and ink, and may have %d; use "
                "fewer",
                g_hash_table_size(font->colours), MOST_COLOURS);
    if (count > MOST_GLYPHS)
        mistake(font->loader->yaml, font->place,
                "the texts use %u characters and icons, %u more than the %d that fit; use fewer",
                count, count - MOST_GLYPHS, MOST_GLYPHS);
    set_number(font->loader->settings, "GLYPHS", (int)count);
}
