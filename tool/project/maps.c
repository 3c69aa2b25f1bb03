/* The files in maps/, their entries under `maps` and `scenes`, and the areas that they form. */
#include "tool/import/import.h"
#include "tool/project/loader.h"
#include "tool/support/files.h"

enum { MOST_MAPS = 254, LONGEST_SIDE = 8192 };

static void add_map(Loader *loader, const char *path)
{
    g_autofree char *stem = file_stem(path);
    g_autofree char *name = g_utf8_make_valid(stem, -1);
    if (loader->map_paths->len == MOST_MAPS)
        mistake(loader->yaml, place_at(path, 0),
                "this is more than the %d maps that fit; join some into one with rooms", MOST_MAPS);
    name_add(loader, "MAP_", name, loader->map_paths->len, place_at(path, 0));
    g_ptr_array_add(loader->map_paths, g_strdup(path));
    g_ptr_array_add(loader->map_nodes, NULL);
}

/* An image in maps/ may be a tileset, so it is a map only if game.yaml names it as one. */
static void attach_entries(Loader *loader, Node *section, GPtrArray *images, gboolean are_scenes)
{
    for (guint i = 0; i < node_entries(section); i++) {
        Node *node = node_at(section, i);
        for (guint j = 0; j < images->len && name_find(loader, "MAP_", node->key) < 0; j++) {
            g_autofree char *stem = file_stem(images->pdata[j]);
            if (g_utf8_validate(stem, -1, NULL) && same_name(stem, node->key))
                add_map(loader, images->pdata[j]);
        }
        guint map = name_need(loader, "MAP_", node->key, node->place);
        if (loader->yaml->error)
            return;
        if (loader->map_nodes->pdata[map])
            node_mistake(node, "'%s' has an entry already; keep one of them", node->key);
        loader->map_nodes->pdata[map] = node;
        set_entry(loader->settings, "map_is_scene", map, are_scenes);
    }
}

static void name_areas(Loader *loader)
{
    Art *art = loader->game->art;
    for (guint map = 0; map < loader->map_paths->len; map++) {
        Node *given = node_get(loader->map_nodes->pdata[map], "area");
        const char *name = node_text(
            given, is_floor(loader, map) ? "maze" : game_name_of(loader->game, "MAP_", map));
        if (name_find(loader, "AREA_", name) < 0) {
            name_add(loader, "AREA_", name, art->areas->len, NOWHERE);
            art_add_area(art, name);
        }
        Area *area = art->areas->pdata[name_find(loader, "AREA_", name)];
        g_array_append_val(area->maps, map);
    }
}

void name_maps(Loader *loader)
{
    g_autofree char *folder = g_build_filename(loader->game->folder, "maps", NULL);
    g_autoptr(GPtrArray) images = list_files(folder, ".png");
    for (const char *const *suffix = MAP_SUFFIXES; *suffix; suffix++) {
        g_autoptr(GPtrArray) paths = list_files(folder, *suffix);
        for (guint i = 0; !g_str_equal(*suffix, ".png") && i < paths->len; i++)
            add_map(loader, paths->pdata[i]);
    }
    attach_entries(loader, node_get(loader->root, "maps"), images, FALSE);
    attach_entries(loader, node_get(loader->root, "scenes"), images, TRUE);
    if (!loader->map_paths->len)
        mistake(loader->yaml, place_at(folder, 0),
                "there is no map here; save one from Tiled as .tmx");
    name_floors(loader);
    if (!loader->yaml->error)
        name_areas(loader);
    set_number(loader->settings, "MAPS", (int)loader->map_paths->len);
}

static Map *read_map(Loader *loader, const char *path, Node *node)
{
    Node *layers = node_get(node, "layers");
    g_autofree const char **names = g_new0(const char *, node_length(layers) + 1);
    for (guint i = 0; i < node_length(layers); i++)
        names[i] = node_text(node_at(layers, i), "");
    GError *error = NULL;
    Map *map =
        import_map(path, &(ImportOptions){loader->variant, layers ? names : NULL, NULL}, &error);
    keep_error(loader, error);
    if (!map)
        return NULL;

    error = NULL;
    check_game_grid(map, &error);
    keep_error(loader, error);
    int side = MAX(map->picture->width, map->picture->height);
    if (side > LONGEST_SIDE)
        mistake(loader->yaml, map->place,
                "it is %d x %d px, %d more than the %d that a side can be; split it in two",
                map->picture->width, map->picture->height, side - LONGEST_SIDE, LONGEST_SIDE);
    map_make_opaque(map);
    if (map->animations->len)
        use_feature(loader->settings, "TILE_ANIMATION");
    return map;
}

static void load_spawners(Loader *loader, Node *keep, guint *count)
{
    if (node_entries(keep) > CW_SPAWNERS)
        node_mistake(keep, "a map can keep %d kinds, not %u; drop some", CW_SPAWNERS,
                     node_entries(keep));
    for (guint i = 0; i < node_entries(keep); i++, ++*count) {
        Node *entry = node_at(keep, i);
        int room = get_number(loader->settings, "SLOTS") - get_number(loader->settings, "SPRITES");
        set_entry(loader->settings, "keep_kind", *count,
                  name_need(loader, "KIND_", entry->key, entry->place));
        set_entry(loader->settings, "keep_count", *count, node_integer(entry, 0, 0, room - 1));
        if (*count == G_MAXUINT8)
            node_mistake(entry, "the maps keep over %d kinds in all; use cw_keep", G_MAXUINT8);
    }
}

void load_maps(Loader *loader)
{
    Settings *settings = loader->settings;
    guint spawners = 0;
    for (guint index = 0; index < loader->map_paths->len && !loader->yaml->error; index++) {
        Node *node = loader->map_nodes->pdata[index];
        Map *map = read_map(loader, loader->map_paths->pdata[index], node);
        if (map)
            g_ptr_array_add(loader->game->art->maps, map);

        int scroll[2];
        node_velocity(node_get(node, "scroll"), scroll);
        set_entry(settings, "map_scroll_x", index, scroll[0]);
        set_entry(settings, "map_scroll_y", index, scroll[1]);
        read_callback(loader, node_get(node, "on_enter"), NO_PARAMETERS, "map_on_enter", index);
        read_callback(loader, node_get(node, "on_tick"), NO_PARAMETERS, "map_on_tick", index);
        read_callback(loader, node_get(node, "on_room"), NO_PARAMETERS, "map_on_room", index);
        load_spawners(loader, node_get(node, "keep"), &spawners);
        set_entry(settings, "map_keeps", index + 1, spawners);
    }
    set_number(settings, "KEEPS", (int)MAX(spawners, 1));
}
