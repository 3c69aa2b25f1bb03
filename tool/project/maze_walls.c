/* From the walls as drawn to one byte each, laid out as engine/maze.c says. */
#include "engine/cells.h"
#include "tool/project/maze.h"

static const char *const SIDE_NAMES[SIDES] = {"east", "west", "south", "north"};

static guint8 cell_at(const Floor *floor, const int at[2])
{
    return *level_cell(floor->level, at[0], at[1]);
}

/* A solid cell with a class of its own may be a door, which the game will open. */
static gboolean is_wall(const Floor *floor, const int at[2])
{
    return cell_at(floor, at) == CW_CELL_SOLID;
}

/* Gives whether a cell at the edge of a room lies in one of that side's segments. */
static gboolean is_in_a_segment(const Maze *maze, int side, int along_room, int span[2])
{
    const WallCell *first = &g_array_index(maze->wall_cells, WallCell, 0);
    while (first->side != side)
        first++;
    int along = side < SIDE_DOWN;
    span[0] = first->at[along];
    span[1] = span[0] + maze->segment[along] * maze->segments[along] - 1;
    return along_room >= span[0] && along_room <= span[1];
}

static void check_edge_cell(const Maze *maze, const Floor *floor, const int at[2], int side)
{
    Yaml *yaml = maze->loader->yaml;
    int through = side / 2, along = !through, span[2], across[2] = {at[0], at[1]};
    across[through] += side % 2 ? -1 : 1;
    gboolean is_outer =
        across[through] < 0 || across[through] == floor->rooms[through] * maze->room[through];
    if (is_outer ? cell_at(floor, at) & CW_CELL_SOLID : is_wall(floor, at))
        return;

    g_autofree char *name = room_name(floor, room_holding(maze, floor, at));
    if (is_outer) {
        mistake(yaml, floor->map->place,
                "the %s wall of %s is an outer wall, but is open at cell "
                "%d, %d; paint a solid tile there",
                SIDE_NAMES[side], name, at[0], at[1]);
        return;
    }
    g_autofree char *other = room_name(floor, room_holding(maze, floor, across));
    int corner = at[along] - at[along] % maze->room[along];
    if (is_wall(floor, across))
        mistake(yaml, floor->map->place,
                "the walls of %s and %s do not line up: cell %d, %d is open "
                "and cell %d, %d is solid; open both or close both",
                name, other, at[0], at[1], across[0], across[1]);
    else if (!is_in_a_segment(maze, side, at[along] - corner, span))
        mistake(yaml, floor->map->place,
                "the opening between %s and %s at cell %d, %d is too near a "
                "corner; move it to %s %d to %d",
                name, other, at[0], at[1], along ? "rows" : "columns", corner + span[0],
                corner + span[1]);
}

static void check_edges(const Maze *maze, const Floor *floor)
{
    int at[2];
    for (at[1] = 0; at[1] < floor->level->rows && !maze->loader->yaml->error; at[1]++)
        for (at[0] = 0; at[0] < floor->level->columns; at[0]++)
            for (int side = 0; side < SIDES; side++)
                if (at[side / 2] % maze->room[side / 2] ==
                    (side % 2 ? 0 : maze->room[side / 2] - 1))
                    check_edge_cell(maze, floor, at, side);
}

static gboolean has_neighbour(const Floor *floor, int room, int side)
{
    int at = side / 2 ? room / floor->rooms[0] : room % floor->rooms[0];
    return at != (side % 2 ? 0 : floor->rooms[side / 2] - 1);
}

/* A segment is open if any of it is at the room's edge. */
static void read_segments(const Maze *maze, const Floor *floor, int room, const WallCell *cell)
{
    if (!cell->is_outermost || !has_neighbour(floor, room, cell->side))
        return;
    for (int segment = 0; segment < maze->segments[cell->side < SIDE_DOWN]; segment++) {
        int at[2];
        locate_wall_cell(maze, floor, room, cell, segment, at);
        floor->walls[room * SIDES + cell->side] |= !is_wall(floor, at) << segment;
    }
}

/* And then all of it must be. */
static void check_segments(const Maze *maze, const Floor *floor, int room, const WallCell *cell)
{
    int along = cell->side < SIDE_DOWN, at[2];
    for (int segment = 0; segment < maze->segments[along]; segment++) {
        locate_wall_cell(maze, floor, room, cell, segment, at);
        if (!(floor->walls[room * SIDES + cell->side] >> segment & 1) || !is_wall(floor, at))
            continue;
        g_autofree char *name = room_name(floor, room);
        mistake(maze->loader->yaml, floor->map->place,
                "an opening in the %s wall of %s is solid at cell %d, %d; an opening here is %d "
                "cell%s wide and as deep as the wall, so open all of it or none",
                SIDE_NAMES[cell->side], name, at[0], at[1], maze->segment[along],
                maze->segment[along] > 1 ? "s" : "");
    }
}

static void read_room(const Maze *maze, const Floor *floor, int room)
{
    for (guint i = 0; i < maze->wall_cells->len; i++)
        read_segments(maze, floor, room, &g_array_index(maze->wall_cells, WallCell, i));
    for (guint i = 0; i < maze->wall_cells->len; i++)
        check_segments(maze, floor, room, &g_array_index(maze->wall_cells, WallCell, i));
}

static void store_table(const Floor *floor, int side, GByteArray *bytes)
{
    for (int room = 0; room < room_count(floor); room++)
        if (has_neighbour(floor, room, side))
            g_byte_array_append(bytes, &floor->walls[room * SIDES + side], 1);
}

void read_walls(const Maze *maze)
{
    Settings *settings = maze->loader->settings;
    GByteArray *bytes =
        game_add_blob(maze->loader->game, "cw_maze_walls", "the walls of the maze", NOWHERE)->bytes;
    for (guint i = 0; i < maze->floors->len; i++) {
        const Floor *floor = maze_floor(maze, i);
        check_edges(maze, floor);
        for (int room = 0; room < room_count(floor); room++)
            read_room(maze, floor, room);
        set_entry(settings, "floor_width", i, floor->rooms[0]);
        set_entry(settings, "floor_height", i, floor->rooms[1]);
        set_entry(settings, "floor_east_west", i, bytes->len);
        store_table(floor, SIDE_RIGHT, bytes);
        set_entry(settings, "floor_north_south", i, bytes->len);
        store_table(floor, SIDE_DOWN, bytes);
    }
}
