#include "tool/import/world.h"

#include "tool/import/document.h"
#include "tool/import/limits.h"
#include "tool/support/files.h"

static gboolean add_map(Json *world, const json_t *entry, GPtrArray *sources, const char *path,
                        const double at[2], GError **error)
{
    if (sources->len == MAX_WORLD_MAPS)
        return fail(error, json_place(world, entry), "this world has more than %d maps; split it",
                    MAX_WORLD_MAPS);
    MapSource *source = map_source_new(path);
    source->world = world->path;
    for (int axis = 0; axis < 2; axis++)
        source->at[axis] = round_coordinate(at[axis]);
    g_ptr_array_add(sources, source);
    return TRUE;
}

static int coordinate(Json *world, const json_t *entry, const char *key, int fallback)
{
    return member_integer(world, entry, key, -MAX_COORDINATE, MAX_COORDINATE, fallback);
}

/* The two numbers that it captures from a file's name are the map's column and row. */
static gboolean match_pattern(Json *world, const json_t *pattern, const GPtrArray *files,
                              GPtrArray *sources, GError **error)
{
    g_autoptr(GRegex) regex = g_regex_new(member_text(world, pattern, "regexp", ""), 0, 0, NULL);
    if (!regex || g_regex_get_capture_count(regex) != 2)
        return fail(error, json_place(world, pattern),
                    "this \"regexp\" does not capture two numbers; write one such as "
                    "\"map-(\\\\d+)-(\\\\d+)\\\\.tmx\"");
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *name = g_filename_display_basename(files->pdata[i]);
        g_autoptr(GMatchInfo) match = NULL;
        if (!has_suffix_among(name, MAP_SUFFIXES) || !g_regex_match(regex, name, 0, &match))
            continue;
        double at[2];
        for (int axis = 0; axis < 2; axis++) {
            g_autofree char *digits = g_match_info_fetch(match, axis + 1);
            at[axis] = (double)g_ascii_strtoll(digits ? digits : "", NULL, 10) *
                           coordinate(world, pattern, axis ? "multiplierY" : "multiplierX", 1) +
                       coordinate(world, pattern, axis ? "offsetY" : "offsetX", 0);
        }
        if (!add_map(world, pattern, sources, files->pdata[i], at, error))
            return FALSE;
    }
    return TRUE;
}

gboolean list_world(Json *world, GPtrArray *sources, GError **error)
{
    FOR_EACH_ITEM (entry, member_list(world, world->root, "maps")) {
        g_autofree char *path = find_reference(member_text(world, entry, "fileName", ""), "map",
                                               json_place(world, entry), error);
        const double at[2] = {coordinate(world, entry, "x", 0), coordinate(world, entry, "y", 0)};
        if (!path || !add_map(world, entry, sources, path, at, error))
            return FALSE;
    }
    g_autofree char *folder = g_path_get_dirname(world->path);
    g_autoptr(GPtrArray) files = list_files(folder, "");
    FOR_EACH_ITEM (pattern, member_list(world, world->root, "patterns"))
        if (!match_pattern(world, pattern, files, sources, error))
            return FALSE;
    return json_check(world, error);
}

static Rectangle place_in_world(const Map *map, const MapSource *source, int scale)
{
    return (Rectangle){source->at[0] / scale + map->origin[0],
                       source->at[1] / scale + map->origin[1], map->picture->width,
                       map->picture->height};
}

Map *draw_world(const GPtrArray *sources, const char *path, const ImportOptions *options,
                GError **error)
{
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func((GDestroyNotify)map_free);
    int scale = MAX(options->scale, 1);
    gint64 pixels = 0;
    Rectangle whole = {0};
    if (!choose_map(sources, path, NULL, error))
        return NULL;
    for (guint i = 0; i < sources->len; i++) {
        Map *map = import_source(sources->pdata[i], options, error);
        if (!map)
            return NULL;
        g_ptr_array_add(maps, map);
        Rectangle part = place_in_world(map, sources->pdata[i], scale);
        whole = i ? rectangle_around(whole, part) : part;
        pixels += (gint64)part.width * part.height;
        if (pixels > MAX_ART_PIXELS ||
            !check_picture_size(whole.width, whole.height, NOWHERE, NULL))
            return fail_null(error, place_at(path, 0),
                             "this world is too large for one picture; choose a map with --level");
    }
    g_autoptr(Map) world = map_new(path, 1, 1, whole.width, whole.height);
    for (guint i = 0; i < maps->len; i++) {
        const Map *map = maps->pdata[i];
        Rectangle part = place_in_world(map, sources->pdata[i], scale);
        draw_brush(world->picture, part.x - whole.x, part.y - whole.y, plain_brush(map->picture));
        g_ptr_array_extend(world->layers, map->layers, NULL, NULL);
    }
    for (const char *const *name = options->layers; name && *name; name++)
        if (!g_ptr_array_find_with_equal_func(world->layers, *name, (GEqualFunc)names_match, NULL))
            return fail_null(error, world->place,
                             "none of its maps has a layer '%s'; check the name", *name);
    return g_steal_pointer(&world);
}
