/* cartwright preview: a map or an image as it was read, or as a console will show it. */
#include "tool/commands/command.h"
#include "tool/import/import.h"
#include "tool/import/png.h"

#include <glib/gstdio.h>

typedef struct {
    const char *path, *output;
    const Target *target; /* or NULL */
    const char *const *layers;
    gboolean shades, changes;
} Preview;

static gboolean has_suffix(const char *path, const char *suffix)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, suffix);
}

/* The converter takes only a game's grids, so a map with any other is given as a plain picture. */
static Map *on_console_grid(Map *map)
{
    if (check_game_grid(map, NULL))
        return map;
    g_autoptr(Map) original = map;
    Map *plain = map_new(map->place.file, map->picture->width / 8, map->picture->height / 8, 8, 8);
    g_free(plain->picture);
    plain->picture = g_steal_pointer(&original->picture);
    plain->background = original->background;
    return plain;
}

/* Takes the map. */
static Image *convert_map(const Preview *preview, Map *map, GError **error)
{
    g_autoptr(Art) art = art_new();
    art->merge_tiles = TRUE;
    map = on_console_grid(map);
    g_ptr_array_add(art->maps, map);
    g_array_append_vals(art_add_area(art, map->name)->maps, &(guint){0}, 1);
    map_make_opaque(map);

    const ArtRules *rules = preview->target->rules;
    if (!rules)
        return g_steal_pointer(&map->picture);
    if (preview->target->picture)
        return preview->target->picture(map, NULL, preview->changes);
    g_autoptr(Scenery) scenery = convert_scenery(art, 0, rules, error);
    if (!scenery)
        return NULL;
    g_autoptr(Image) padded = preview->changes
                                  ? scenery_changes(scenery, 0, rules)
                                  : scenery_picture(scenery, 0, rules, preview->shades);
    return image_crop(padded, 0, 0, map->picture->width, map->picture->height);
}

static Image *make_picture(const Preview *preview, GPtrArray *files_read, GError **error)
{
    ImportOptions options = {preview->target ? preview->target->name : NULL, preview->layers,
                             files_read};
    if (!preview->target && !preview->layers && has_suffix(preview->path, ".png"))
        return import_image(preview->path, &options, error);
    g_autoptr(Map) map = import_map(preview->path, &options, error);
    if (!map)
        return NULL;
    if (!preview->target)
        return g_steal_pointer(&map->picture);
    if (!check_whole_tiles(map->picture, map->place, error))
        return NULL;
    return convert_map(preview, g_steal_pointer(&map), error);
}

static gboolean same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static gboolean write_preview(const Preview *preview, GError **error)
{
    g_autoptr(GPtrArray) files_read = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Image) picture = make_picture(preview, files_read, error);
    if (!picture)
        return FALSE;
    for (guint i = 0; i < files_read->len; i++)
        if (same_file(files_read->pdata[i], preview->output))
            return fail(error, place_at(preview->output, 0),
                        "the preview is made from this file and would replace it; "
                        "give -o another name");
    return write_png(picture, preview->output, error);
}

int command_preview(int argc, char **argv)
{
    Preview preview = {0};
    g_autofree char *target = NULL;
    g_autofree char *output = NULL;
    g_auto(GStrv) layers = NULL;
    const GOptionEntry options[] = {
        {"target", 't', 0, G_OPTION_ARG_STRING, &target, "As this target will show it", "T"},
        {"shades", 0, 0, G_OPTION_ARG_NONE, &preview.shades,
         "In the four shades of a screen with no colour", NULL},
        {"changes", 0, 0, G_OPTION_ARG_NONE, &preview.changes,
         "Mark the pixels that do not fit the target", NULL},
        {"layer", 'l', 0, G_OPTION_ARG_STRING_ARRAY, &layers,
         "Draw only this layer; may be given more than once", "NAME"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The picture to write", "OUT.png"},
        {0},
    };
    if (!parse_arguments(argc, argv, "FILE",
                         "Saves a map or an image as it is read, or as a console will show it.",
                         options, &preview.path))
        return EXIT_USAGE;
    if (!preview.path)
        return usage_error("name the map or image to show");
    if (!output || !has_suffix(output, ".png"))
        return usage_error("name the picture to write, as in -o out.png");
    preview.target = target ? parse_target(target) : NULL;
    if (target && !preview.target)
        return EXIT_USAGE;
    if (preview.shades && !(target && preview.target->rules && preview.target->rules->shades))
        return usage_error("--shades needs a target that has them, as in --target gb");
    if (preview.changes && !(target && preview.target->rules))
        return usage_error("--changes needs a console, as in --target nes");

    preview.output = output;
    preview.layers = (const char *const *)layers;
    g_autoptr(GError) error = NULL;
    return write_preview(&preview, &error) ? EXIT_SUCCESS : failure(error);
}
