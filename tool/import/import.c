#include "tool/import/import.h"

#include "tool/import/compose.h"
#include "tool/import/png.h"
#include "tool/import/tmx.h"
#include "tool/support/files.h"

static const ImportOptions DEFAULTS;

static gboolean read_image_as_map(Document *document, GError **error)
{
    const Image *image = document_image(document, document->place.file, 0, error);
    if (!image || !check_whole_tiles(image, document->place, error) ||
        !document_set_grid(document, image->width / 8, image->height / 8, 8, 8, document->place,
                           error))
        return FALSE;
    g_autofree char *name = file_stem(document->place.file);
    document_add_layer(document, LAYER_IMAGE, name, NULL, document->place, NULL)->image = image;
    return TRUE;
}

const char *const MAP_SUFFIXES[] = {".tmx", ".png", NULL};

/* In the order of MAP_SUFFIXES. */
static const struct {
    gboolean (*read)(Document *document, GError **error);
    gboolean (*copy)(Copier *copier, const char *path, const char *copy, GError **error);
} FORMATS[] = {{read_tmx, copy_tmx}, {read_image_as_map, copy_image}};

static int format_of(const char *path, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (int i = 0; MAP_SUFFIXES[i]; i++)
        if (g_str_has_suffix(lower, MAP_SUFFIXES[i]))
            return i;
    g_autofree char *list = g_strjoinv(" or ", (char **)MAP_SUFFIXES);
    set_error(error, place_at(path, 0), "this kind of file cannot be read; save it as %s", list);
    return -1;
}

Map *import_map(const char *path, const ImportOptions *options, GError **error)
{
    int format = format_of(path, error);
    if (format < 0)
        return NULL;
    g_autoptr(Document) document = document_new(path, options ? options : &DEFAULTS);
    return FORMATS[format].read(document, error) ? compose_map(document, error) : NULL;
}

gboolean copy_map(const char *path, const char *folder, const char *const *variants, GError **error)
{
    int format = format_of(path, error);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Copier copier = {folder, variants, copies, taken};
    return format >= 0 && FORMATS[format].copy(&copier, path, name, error);
}

gboolean check_whole_tiles(const Image *picture, Place place, GError **error)
{
    if (picture->width % 8 || picture->height % 8)
        return fail(error, place,
                    "this is %d x %d px, and scenery is made of 8 x 8 px tiles; "
                    "make each side a multiple of 8",
                    picture->width, picture->height);
    return TRUE;
}

gboolean check_game_grid(const Map *map, GError **error)
{
    if (map->cell_width != map->cell_height || (map->cell_width != 8 && map->cell_width != 16))
        return fail(error, map->place,
                    "this map's cells are %d x %d px, and a game's are 8 x 8 or 16 x 16; "
                    "redraw or scale it to one of those",
                    map->cell_width, map->cell_height);
    return TRUE;
}

char *variant_name(const char *path, const char *variant)
{
    g_autofree char *stem = file_stem(path);
    return g_strdup_printf("%s.%s.png", stem, variant);
}

char *find_variant(const char *path, const char *variant)
{
    g_autofree char *name = variant_name(path, variant);
    return find_reference(name, "image", place_at(path, 0), NULL);
}

Image *import_image(const char *path, const ImportOptions *options, GError **error)
{
    options = options ? options : &DEFAULTS;
    note_file_read(options, path);
    g_autoptr(Image) image = read_png(path, error);
    g_autofree char *variant_path = options->variant ? find_variant(path, options->variant) : NULL;
    if (!image || !variant_path)
        return g_steal_pointer(&image);

    note_file_read(options, variant_path);
    g_autoptr(Image) variant = read_png(variant_path, error);
    for (int times = 2; variant && times <= 4; times *= 2)
        if (variant->width * times == image->width && variant->height * times == image->height)
            return image_enlarge(variant, times);
    if (variant && (variant->width != image->width || variant->height != image->height))
        return fail_null(error, place_at(variant_path, 0),
                         "this is %d x %d px, and it replaces %s, which is %d x %d; "
                         "make it the same size, or a half or a quarter of that",
                         variant->width, variant->height, path, image->width, image->height);
    return g_steal_pointer(&variant);
}
