/* A maze's stairs, and whether every room can be reached. */
#include "engine/cells.h"
#include "engine/records.h"
#include "tool/project/maze.h"

enum { MOST_STAIRCASES = 255 };

int stairs_of_class(const char *class)
{
    return same_name(class, "stairs_up") - same_name(class, "stairs_down");
}

static gboolean is_on(const Floor *floor, const int at[2])
{
    return at[0] >= 0 && at[1] >= 0 && at[0] < floor->level->columns && at[1] < floor->level->rows;
}

/* 1 for stairs up, -1 for stairs down, or 0. */
static int stairs_at(const Floor *floor, const int at[2])
{
    guint class =
        is_on(floor, at) ? floor->map->cell_classes[at[1] * floor->map->columns + at[0]] : 0;
    return class ? stairs_of_class(((CellClass *)floor->map->classes->pdata[class - 1])->name) : 0;
}

static const Kind *player_of(const Maze *maze)
{
    return maze->loader->game->kinds->pdata[name_find(maze->loader, "KIND_", "player")];
}

static void check_stairs(const Maze *maze, const Floor *floor, const int at[2], int way)
{
    Yaml *yaml = maze->loader->yaml;
    const char *up = way > 0 ? "up" : "down", *back = way > 0 ? "down" : "up";
    guint number = floor->number + way;
    g_autofree char *name = room_name(floor, room_holding(maze, floor, at));
    if (number >= maze->floors->len) {
        mistake(yaml, floor->map->place,
                "the stairs %s at cell %d, %d in %s lead out of the maze; "
                "remove them, or list the floors from the bottom up",
                up, at[0], at[1], name);
        return;
    }
    const Floor *other = maze_floor(maze, number);
    if (stairs_at(other, at) != -way)
        mistake(yaml, floor->map->place,
                "the stairs %s at cell %d, %d in %s do not line up with "
                "room %d, %d of '%s'%s; paint stairs_%s at the same cell there",
                up, at[0], at[1], name, at[0] / maze->room[0], at[1] / maze->room[1], other->name,
                is_on(other, at) ? "" : ", which is beyond that map's edge", back);

    const Kind *player = player_of(maze);
    const int box[2] = {at[0] * maze->cell + maze->cell / 2 - (int)player->width / 2,
                        at[1] * maze->cell + maze->cell / 2 - (int)player->height / 2};
    if (!level_is_free(floor->level, box, (int)player->width, (int)player->height))
        mistake(yaml, floor->map->place,
                "the player's %u x %u box has no room on the stairs at cell "
                "%d, %d in %s; clear the walls around them",
                player->width, player->height, at[0], at[1], name);
}

void read_stairs(const Maze *maze)
{
    Loader *loader = maze->loader;
    GByteArray *bytes =
        game_add_blob(loader->game, "cw_maze_stairs", "the stairs of the maze", NOWHERE)->bytes;
    int count = 0, most = 1, at[2];
    for (guint i = 0; i < maze->floors->len; i++) {
        const Floor *floor = maze_floor(maze, i);
        g_autofree int *in_room = g_new0(int, room_count(floor));
        for (int cell = 0; cell < floor->level->columns * floor->level->rows; cell++) {
            at[0] = cell % floor->level->columns;
            at[1] = cell / floor->level->columns;
            int way = stairs_at(floor, at);
            if (!way)
                continue;
            check_stairs(maze, floor, at, way);
            int here = ++in_room[room_holding(maze, floor, at)];
            most = MAX(most, here);
            if (way < 0)
                continue;
            if (++count > MOST_STAIRCASES)
                mistake(loader->yaml, floor->map->place,
                        "the stairs at cell %d, %d are more than "
                        "the %d that fit in a maze; remove some",
                        at[0], at[1], MOST_STAIRCASES);
            cw_stairs_record record = {i,
                                       {at[0] / maze->room[0], at[1] / maze->room[1]},
                                       {at[0] % maze->room[0], at[1] % maze->room[1]}};
            g_byte_array_append(bytes, (const guint8 *)&record, sizeof record);
        }
    }
    set_number(loader->settings, "STAIRCASES", count);
    set_number(loader->settings, "MOST_STAIRS", most);
}

typedef struct {
    guint floor;
    int at[2];
} Step;

typedef struct {
    const Maze *maze;
    GPtrArray *reached; /* by floor: a byte for each cell */
    GArray *steps;      /* of Step: the cells that were reached, in order */
} Search;

static void reach(Search *search, Step step)
{
    const Floor *floor = maze_floor(search->maze, step.floor);
    if (!is_on(floor, step.at) ||
        *level_cell(floor->level, step.at[0], step.at[1]) == CW_CELL_SOLID)
        return;
    guint8 *reached = search->reached->pdata[step.floor];
    if (reached[step.at[1] * floor->level->columns + step.at[0]])
        return;
    reached[step.at[1] * floor->level->columns + step.at[0]] = TRUE;
    g_array_append_val(search->steps, step);
}

static void reach_start(Search *search, guint place)
{
    const Loader *loader = search->maze->loader;
    const Start *start = &g_array_index(loader->game->starts, Start, place);
    int cell = search->maze->cell;
    if (is_floor(loader, start->map))
        reach(search, (Step){get_entry(loader->settings, "map_floor", start->map) - 1,
                             {start->at[0] / cell, start->at[1] / cell}});
}

static gboolean has_player(const Map *map)
{
    for (guint i = 0; i < map->objects->len; i++)
        if (same_name(((MapObject *)map->objects->pdata[i])->class, "player"))
            return TRUE;
    return FALSE;
}

/* From the game's start, and every start and place that was drawn; or else from the bottom. */
static void reach_entrances(Search *search)
{
    const Loader *loader = search->maze->loader;
    const GPtrArray *maps = loader->game->art->maps;
    reach_start(search, get_number(loader->settings, "START_PLACE"));
    for (guint place = 0; place < loader->game->starts->len; place++)
        if (place >= maps->len || has_player(maps->pdata[place]))
            reach_start(search, place);
    if (!search->steps->len)
        reach_start(search, maze_floor(search->maze, 0)->map_number);
}

/* A room that is solid all through is only filling. */
static void warn_on_floor(const Maze *maze, const Floor *floor, const guint8 *reached)
{
    enum { HAS_SPACE = 1, IS_REACHED = 2 };
    g_autofree guint8 *rooms = g_malloc0(room_count(floor));
    for (int cell = 0; cell < floor->level->columns * floor->level->rows; cell++) {
        const int at[2] = {cell % floor->level->columns, cell / floor->level->columns};
        if (*level_cell(floor->level, at[0], at[1]) != CW_CELL_SOLID)
            rooms[room_holding(maze, floor, at)] |= reached[cell] ? IS_REACHED : HAS_SPACE;
    }
    for (int room = 0; room < room_count(floor); room++) {
        if (rooms[room] != HAS_SPACE)
            continue;
        g_autofree char *name = room_name(floor, room);
        warn(floor->map->place, "%s cannot be reached; give it an opening, stairs or a place",
             name);
    }
}

void warn_of_lost_rooms(const Maze *maze)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Search search = {maze, reached, steps};
    for (guint i = 0; i < maze->floors->len; i++) {
        const Level *level = maze_floor(maze, i)->level;
        g_ptr_array_add(reached, g_malloc0_n(level->columns, level->rows));
    }
    reach_entrances(&search);
    for (guint i = 0; i < steps->len; i++) {
        const Step from = g_array_index(steps, Step, i);
        for (int way = 0; way <= SIDES; way++) {
            Step to = from;
            if (way < SIDES)
                to.at[way / 2] += way % 2 ? -1 : 1;
            else
                to.floor += stairs_at(maze_floor(maze, from.floor), from.at);
            reach(&search, to);
        }
    }
    for (guint i = 0; i < maze->floors->len; i++)
        warn_on_floor(maze, maze_floor(maze, i), reached->pdata[i]);
}
