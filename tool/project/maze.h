/* What the parts that read a maze share. Each floor is loaded as an ordinary map, and once its
 * cells and objects are known, these read its walls and stairs and cut it into rooms.
 *
 * Cells are counted from the top left of a floor, and rooms from 0, as the engine counts them. */
#pragma once

#include "tool/project/loader.h"

enum { SIDE_RIGHT, SIDE_LEFT, SIDE_DOWN, SIDE_UP, SIDES }; /* side / 2 is the axis through it */

/* One cell of a side's first segment, from the room's top left. The other segments repeat it. */
typedef struct {
    int side, at[2];
    gboolean is_outermost;
} WallCell;

typedef struct {
    guint number, map_number;
    const char *name;
    Map *map;
    Level *level;
    int rooms[2];
    guint8 *walls; /* SIDES bytes for each room, row by row */
} Floor;

typedef struct {
    Loader *loader;
    int cell;                    /* pixels */
    int room[2];                 /* cells */
    int segment[2], segments[2]; /* along each axis: the cells in one, and how many there are */
    GArray *wall_cells;          /* of WallCell */
    GArray *floors;              /* of Floor, from the bottom */
} Maze;

static inline Floor *maze_floor(const Maze *maze, guint number)
{
    return &g_array_index(maze->floors, Floor, number);
}

static inline int room_count(const Floor *floor)
{
    return floor->rooms[0] * floor->rooms[1];
}

/* Where on its floor a cell of a wall's segment lies. Rooms are numbered row by row. */
void locate_wall_cell(const Maze *maze, const Floor *floor, int room, const WallCell *cell,
                      int segment, int at[2]);
int room_holding(const Maze *maze, const Floor *floor, const int at[2]);
/* "room 2, 0 of 'cellar'" */
char *room_name(const Floor *floor, int room);

/* maze_walls.c */
void read_walls(const Maze *maze);

/* maze_paths.c */
void read_stairs(const Maze *maze);
void warn_of_lost_rooms(const Maze *maze);

/* maze_closing.c and maze_rooms.c */
void close_walls(const Maze *maze);
void cut_rooms(const Maze *maze);
