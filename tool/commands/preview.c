/* cartwright preview: a map or an image as it was read, or as a console will show it. */
#include "tool/commands/command.h"
#include "tool/import/png.h"
#include "tool/import/scale.h"
#include "tool/import/world.h"
#include "tool/support/files.h"

#include <glib/gstdio.h>

typedef struct {
    const char *path, *output;
    const char *level; /* or NULL */
    int scale, frame;
    const Target *target; /* or NULL */
    const char *const *layers;
    gboolean shades, changes;
} Preview;

/* The converter takes only a game's grids, so a map with any other is given as a plain picture. */
static Map *on_console_grid(Map *map)
{
    if (scale_for_grid(map) == 1)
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

static Image *read_frame(const Preview *preview, const ImportOptions *options, GError **error)
{
    if (!preview->frame)
        return import_image(preview->path, options, error);
    g_autoptr(Reel) reel = import_reel(preview->path, options, error);
    if (reel && (guint)preview->frame >= reel->frames->len)
        return fail_null(error, place_at(preview->path, 0),
                         "there is no frame %d; choose from 0 to %u", preview->frame,
                         reel->frames->len - 1);
    return reel ? g_ptr_array_steal_index(reel->frames, preview->frame) : NULL;
}

/* A whole world, or else one map: the first, if the file has several and none is named. */
static Map *read_map(const Preview *preview, const ImportOptions *options, GError **error)
{
    g_autoptr(GPtrArray) sources = list_maps(preview->path, options, error);
    if (sources && has_suffix(preview->path, ".world") && !preview->level && !preview->target)
        return draw_world(sources, preview->path, options, error);
    const MapSource *source =
        sources ? choose_map(sources, preview->path, preview->level, error) : NULL;
    if (source && sources->len > 1 && !preview->level)
        printf("This is '%s', the first of %u maps; --level chooses another.\n", source->name,
               sources->len);
    return source ? import_source(source, options, error) : NULL;
}

static Image *make_picture(const Preview *preview, GPtrArray *files_read, GError **error)
{
    ImportOptions options = {.variant = preview->target ? preview->target->name : NULL,
                             .layers = preview->layers,
                             .layers_may_lack =
                                 has_suffix(preview->path, ".world") && !preview->level,
                             .classes = (const char *[]){NULL},
                             .scale = preview->scale,
                             .files_read = files_read};
    if (!preview->target && !preview->layers && has_suffix_among(preview->path, IMAGE_SUFFIXES))
        return read_frame(preview, &options, error);
    g_autoptr(Map) map = read_map(preview, &options, error);
    if (!map)
        return NULL;
    if (!preview->target)
        return image_crop(map->picture, 0, 0, map->picture->width - map->padding[0],
                          map->picture->height - map->padding[1]);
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
    Preview preview = {.scale = 1};
    g_autofree char *level = NULL;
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
        {"level", 0, 0, G_OPTION_ARG_STRING, &level, "This map of an LDtk project or a Tiled world",
         "NAME"},
        {"frame", 0, 0, G_OPTION_ARG_INT, &preview.frame, "This frame of an Aseprite file, from 0",
         "N"},
        {"scale", 0, 0, G_OPTION_ARG_INT, &preview.scale,
         "Shrink art that is saved at N times its size", "N"},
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
    if (preview.scale < 1 || preview.scale > MAX_SCALE)
        return usage_error("--scale takes a whole number from 1 to %d", MAX_SCALE);
    if (preview.frame && (target || layers || !has_suffix_among(preview.path, IMAGE_SUFFIXES)))
        return usage_error("--frame needs an image, and no --target or --layer");

    preview.level = level;
    preview.output = output;
    preview.layers = (const char *const *)layers;
    g_autoptr(GError) error = NULL;
    return write_preview(&preview, &error) ? EXIT_SUCCESS : failure(error);
}
