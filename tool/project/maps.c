/* The files in maps/, their entries under `maps` and `scenes`, and the areas that they form. */
#include "tool/import/import.h"
#include "tool/project/loader.h"
#include "tool/support/files.h"

enum { MOST_MAPS = 254, LONGEST_SIDE = 8192 };

/* Takes the source. */
static void add_map(Loader *loader, MapSource *source)
{
    Place place =
        source->project ? json_place(source->project, source->level) : place_at(source->path, 0);
    if (loader->map_sources->len == MOST_MAPS)
        mistake(loader->yaml, place,
                "this is more than the %d maps that fit; join some into one with rooms", MOST_MAPS);
    name_add(loader, "MAP_", source->name, loader->map_sources->len, place);
    g_ptr_array_add(loader->map_sources, source);
    g_ptr_array_add(loader->map_nodes, NULL);
}

/* A map that a world has named is not added again for lying in maps/ too. */
static void add_file(Loader *loader, const char *path, GHashTable *added)
{
    GError *error = NULL;
    g_autoptr(GPtrArray) sources = list_maps(path, NULL, &error);
    keep_error(loader, error);
    for (guint i = 0; sources && i < sources->len && !loader->yaml->error; i++) {
        const MapSource *source = sources->pdata[i];
        if (source->project || g_hash_table_add(added, g_canonicalize_filename(source->path, NULL)))
            add_map(loader, g_steal_pointer(&sources->pdata[i]));
    }
}

/* An image in maps/ may be a tileset, so it is a map only if game.yaml names it as one. */
static void attach_entries(Loader *loader, Node *section, GPtrArray *images, gboolean are_scenes)
{
    for (guint i = 0; i < node_entries(section); i++) {
        Node *node = node_at(section, i);
        for (guint j = 0; j < images->len && name_find(loader, "MAP_", node->key) < 0; j++) {
            g_autofree char *stem = file_stem(images->pdata[j]);
            if (g_utf8_validate(stem, -1, NULL) && same_name(stem, node->key))
                add_map(loader, map_source_new(images->pdata[j]));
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
    for (guint map = 0; map < loader->map_sources->len; map++) {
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

static GPtrArray *list_by_suffix(const char *folder, const char *const *suffixes)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (; *suffixes; suffixes++)
        g_ptr_array_extend_and_steal(paths, list_files(folder, *suffixes));
    return paths;
}

void name_maps(Loader *loader)
{
    g_autofree char *folder = g_build_filename(loader->game->folder, "maps", NULL);
    g_autoptr(GPtrArray) maps = list_by_suffix(folder, MAP_SUFFIXES);
    g_autoptr(GPtrArray) images = list_by_suffix(folder, IMAGE_SUFFIXES);
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < maps->len; i++)
        add_file(loader, maps->pdata[i], added);
    attach_entries(loader, node_get(loader->root, "maps"), images, FALSE);
    attach_entries(loader, node_get(loader->root, "scenes"), images, TRUE);
    if (!loader->map_sources->len)
        mistake(loader->yaml, place_at(folder, 0),
                "there is no map here; save one from Tiled or LDtk");
    name_floors(loader);
    if (!loader->yaml->error)
        name_areas(loader);
    set_number(loader->settings, "MAPS", (int)loader->map_sources->len);
}

static Map *read_map(Loader *loader, guint index)
{
    Map *map = import_game_map(loader, index);
    if (!map)
        return NULL;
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
    for (guint index = 0; index < loader->map_sources->len && !loader->yaml->error; index++) {
        Node *node = loader->map_nodes->pdata[index];
        Map *map = read_map(loader, index);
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
