/* What is placed on the maps: starts and places, actors, triggers and warps. */
#include "engine/flags.h"
#include "engine/records.h"
#include "tool/project/loader.h"

enum { MOST_OBJECTS = 255, MOST_PLACES = 255 };

typedef struct {
    Loader *loader;
    guint index;
    const Map *map;
    Level *level;
    const Kind *player;
} Placer;

static Placer placer_for(Loader *loader, guint index)
{
    Game *game = loader->game;
    return (Placer){loader, index, game->art->maps->pdata[index], game->levels->pdata[index],
                    game->kinds->pdata[name_find(loader, "KIND_", "player")]};
}

/* The box stands at the object's bottom centre, moved clear of solids. */
static void stand(const Placer *placer, const MapObject *object, const Kind *kind,
                  gboolean minds_walls, int at[2])
{
    const Level *level = placer->level;
    at[0] = object->x + (object->width - (int)kind->width) / 2;
    at[1] = object->y + object->height - (int)kind->height;
    if (at[0] + kind->right < 0 || at[1] + kind->below < -1 || at[0] >= level->size[0] ||
        at[1] >= level->size[1])
        mistake(placer->loader->yaml, object->place, "this %s at %d, %d is off the map; move it",
                object->class, object->x, object->y);
    else if (minds_walls && !level_move_clear(level, at, (int)kind->width, (int)kind->height))
        mistake(
            placer->loader->yaml, object->place,
            "there is no room for the %u x %u box of '%s' near %d, %d; move it out of the walls",
            kind->width, kind->height, kind->name, object->x, object->y);
}

/* Row by row, with all of the picture on the map if there is such a place. */
static gboolean find_first_free(const Placer *placer, int at[2])
{
    const Level *level = placer->level;
    const Kind *player = placer->player;
    for (int fussy = 1; fussy >= 0; fussy--)
        for (at[1] = fussy * player->above; at[1] < level->size[1]; at[1] += level->cell)
            for (at[0] = fussy * player->left; at[0] < level->size[0]; at[0] += level->cell)
                if (level_is_free(level, at, (int)player->width, (int)player->height))
                    return TRUE;
    return FALSE;
}

static void find_start(const Placer *placer)
{
    Loader *loader = placer->loader;
    const int *size = placer->level->size; /* a scene looks at its middle */
    Start start = {
        placer->index,
        {(size[0] - (int)placer->player->width) / 2, (size[1] - (int)placer->player->height) / 2}};
    const MapObject *found = NULL;
    for (guint i = 0; i < placer->map->objects->len; i++) {
        const MapObject *object = placer->map->objects->pdata[i];
        if (!same_name(object->class, "player"))
            continue;
        if (found)
            warn(object->place,
                 "a second player start, after line %d; the first is used, so remove "
                 "this one or make it a 'place'",
                 found->place.line);
        else
            stand(placer, found = object, placer->player, TRUE, start.at);
    }
    if (!found && !get_entry(loader->settings, "map_is_scene", placer->index) &&
        !find_first_free(placer, start.at))
        mistake(loader->yaml, placer->map->place,
                "there is no room anywhere for the player's %u x %u box; clear some walls",
                placer->player->width, placer->player->height);
    g_array_append_val(loader->game->starts, start);
}

static void name_places(const Placer *placer)
{
    Loader *loader = placer->loader;
    GArray *starts = loader->game->starts;
    for (guint i = 0; i < placer->map->objects->len; i++) {
        const MapObject *object = placer->map->objects->pdata[i];
        if (!same_name(object->class, "place") || is_ignored(loader, "place"))
            continue;
        if (!*object->name || name_find(loader, "PLACE_", object->name) >= 0)
            mistake(loader->yaml, object->place,
                    "this place needs a name that no map or other place has; give it one in Tiled");
        if (starts->len == MOST_PLACES)
            mistake(loader->yaml, object->place,
                    "this is more than the %d maps and places that fit; remove some", MOST_PLACES);
        Start start = {.map = placer->index};
        stand(placer, object, placer->player, TRUE, start.at);
        name_add(loader, "PLACE_", object->name, starts->len, object->place);
        g_array_append_val(starts, start);
    }
}

void load_places(Loader *loader)
{
    for (int pass = 0; pass < 2; pass++) {
        for (guint index = 0; index < loader->game->levels->len; index++) {
            Placer placer = placer_for(loader, index);
            (pass ? name_places : find_start)(&placer);
        }
    }
    set_number(loader->settings, "PLACES", (int)loader->game->starts->len);
}

/* Properties set the members of the same name. `defaults` is where in each member's first values to
 * find those that the object lacks, or -1 to leave them. */
static void read_properties(const Placer *placer, const MapObject *object, const GPtrArray *members,
                            int defaults, GArray *patches)
{
    for (guint i = 0; i < members->len; i++) {
        const Variable *member = members->pdata[i];
        g_autofree char *key = g_ascii_strdown(member->name, -1);
        const char *text = g_hash_table_lookup(object->properties, key);
        if (text)
            add_patches(patches, member, 0,
                        parse_value(placer->loader, member, text, object->place));
        else if (defaults >= 0)
            add_patches(patches, member, 0, variable_start(member, defaults));
    }
    g_autoptr(GList) keys = g_hash_table_get_keys(object->properties);
    for (GList *key = keys; key; key = key->next)
        if (!variable_named(members, key->data))
            warn(object->place,
                 "'%s' has no use for the property '%s'; declare it in game.yaml, or "
                 "remove it",
                 object->class, (char *)key->data);
}

static void place_actor(const Placer *placer, const MapObject *object, Placed *placed)
{
    Loader *loader = placer->loader;
    const Kind *kind = loader->game->kinds->pdata[placed->kind];
    guint flags = get_entry(loader->settings, "kind_flags", placed->kind);
    stand(placer, object, kind, !(flags & (CW_IS_GHOST | CW_IS_CAREFUL)), placed->at);
    read_properties(placer, object, kind->fields, -1, placed->patches);

    const int before[2] = {kind->left, kind->above}, after[2] = {kind->right, kind->below};
    for (int axis = 0; axis < 2; axis++) {
        int room = placer->level->room[axis], at = placed->at[axis];
        int stage = MIN(room, get_number(loader->settings, axis ? "STAGE_HEIGHT" : "STAGE_WIDTH"));
        int room_start = CLAMP(at, 0, placer->level->size[axis] - 1) / room * room;
        placed->range.low[axis] = MAX(at - before[axis] - stage + 1, room_start);
        placed->range.high[axis] = CLAMP(at + after[axis], room_start, room_start + room - stage);
    }
    if (get_entry(loader->settings, "kind_once", placed->kind)) {
        placed->memory = loader->memories->len;
        g_ptr_array_add(loader->memories, g_strdup_printf("%s %u", placer->map->name, object->id));
    }
    use_feature(loader->settings, "OBJECTS");
}

static void place_zone(const Placer *placer, const MapObject *object, Placed *placed)
{
    placed->is_zone = TRUE;
    placed->range = (Range){
        {object->x - (int)placer->player->width + 1, object->y - (int)placer->player->height + 1},
        {object->x + MAX(object->width, 1) - 1, object->y + MAX(object->height, 1) - 1},
    };
    for (int axis = 0; axis < 2; axis++) {
        int reach = placer->level->size[axis] + 256;
        placed->range.low[axis] = CLAMP(placed->range.low[axis], -256, reach);
        placed->range.high[axis] = CLAMP(placed->range.high[axis], -256, reach);
    }
    use_feature(placer->loader->settings, "ZONES");
}

static void place_warp(const Placer *placer, const MapObject *object, Placed *placed)
{
    const char *to = g_hash_table_lookup(object->properties, "to");
    if (to)
        placed->memory = name_need(placer->loader, "PLACE_", to, object->place);
    else
        mistake(placer->loader->yaml, object->place,
                "this warp leads nowhere; give it a property 'to' that names a map or a place");
    placed->kind = CW_WARP;
    place_zone(placer, object, placed);
}

static void report_unknown(Loader *loader, const MapObject *object)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    names_list(loader, "KIND_", names);
    names_list(loader, "TRIGGER_", names);
    static const char *const BUILT_IN[] = {"solid", "place", "warp", NULL};
    for (guint i = 0; i < G_N_ELEMENTS(BUILT_IN); i++)
        g_ptr_array_add(names, (gpointer)BUILT_IN[i]);
    g_autofree char *advice = suggest(object->class, (const char **)names->pdata);
    mistake(loader->yaml, object->place,
            "unknown kind of actor '%s'; list it under 'actors' or 'ignore' in game.yaml, or %s",
            object->class, advice);
}

static void place(const Placer *placer, const MapObject *object, GPtrArray *trigger_members)
{
    Loader *loader = placer->loader;
    const char *class = object->class;
    if (!*class || same_name(class, "player") || same_name(class, "solid") ||
        same_name(class, "place") || is_ignored(loader, class))
        return;
    int kind = name_find(loader, "KIND_", class), trigger = name_find(loader, "TRIGGER_", class);
    Placed placed = {.kind = MAX(kind, trigger),
                     .memory = CW_NO_MEMORY,
                     .patches = g_array_new(FALSE, FALSE, sizeof(Patch))};
    if (kind >= 0) {
        place_actor(placer, object, &placed);
    } else if (trigger >= 0) {
        place_zone(placer, object, &placed);
        read_properties(placer, object, trigger_members->pdata[trigger], trigger, placed.patches);
    } else if (same_name(class, "warp")) {
        place_warp(placer, object, &placed);
    } else if (name_find(loader, "CELL_", class) < 0) {
        report_unknown(loader, object);
    } else {
        mistake(loader->yaml, object->place, "'%s' is a class of cell; paint it on a tile layer",
                class);
    }
    g_array_append_val(placer->level->placed, placed);
}

static GPtrArray *load_triggers(Loader *loader)
{
    GPtrArray *members = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Node *triggers = node_get(loader->root, "triggers");
    for (guint i = 0; i < node_entries(triggers); i++) {
        Node *node = node_at(triggers, i);
        if (name_find(loader, "KIND_", node->key) >= 0 || i == CW_WARP)
            node_mistake(node, "'%s' is a kind too, or one trigger too many; rename or remove it",
                         node->key);
        name_add(loader, "TRIGGER_", node->key, i, node->place);
        read_callback(loader, node_main(node, "on_enter", "my_function"), NO_PARAMETERS,
                      "trigger_on_enter", i);
        g_ptr_array_add(members, g_ptr_array_new());
        read_members(loader, node_option(node, "properties"), loader->game->properties, 0, i,
                     members->pdata[i]);
    }
    lay_out(loader->game->properties);
    if (loader->game->properties->len)
        use_feature(loader->settings, "PROPERTIES");
    set_number(loader->settings, "TRIGGERS", (int)MAX(members->len, 1));
    return members;
}

void load_objects(Loader *loader)
{
    g_autoptr(GPtrArray) trigger_members = load_triggers(loader);
    guint most = 1;
    for (guint index = 0; index < loader->game->levels->len; index++) {
        Placer placer = placer_for(loader, index);
        for (guint i = 0; i < placer.map->objects->len && !loader->yaml->error; i++)
            place(&placer, placer.map->objects->pdata[i], trigger_members);
        guint count =
            is_floor(loader, index) ? 0 : placer.level->placed->len; /* see maze_rooms.c */
        if (count > MOST_OBJECTS)
            mistake(loader->yaml, placer.map->place,
                    "it has %u actors and triggers, %u more than the %d that fit; split the map",
                    count, count - MOST_OBJECTS, MOST_OBJECTS);
        most = MAX(most, count);
    }
    set_number(loader->settings, "MOST_OBJECTS", (int)most);
    set_number(loader->settings, "MEMORIES", (int)MAX(loader->memories->len, 1));
}
