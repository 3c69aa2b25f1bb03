/* Rooms that are put together as they are entered: a shared interior, which is an ordinary map with
 * its walls closed; the openings that four wall bytes give; and the room's own objects and stairs.
 *
 * cw_maze_walls holds two tables for each floor, row by row: the walls between east and west
 * neighbours, and then those between north and south ones.
 */
#include "engine/engine.h"

#if CW_USES_MAZE
extern const cw_far cw_maze_rooms, cw_maze_walls, cw_maze_stairs;

CW_SHARED uint8_t cw_floor_number, cw_room_at[2];
int16_t cw_room_origin[2];
uint8_t cw_room_walls[4];
bool cw_next_door;

static const uint8_t WALL_SIDES[4] = {CW_RIGHT, CW_LEFT, CW_DOWN, CW_UP};
static const int16_t ROOM_SIZE[2] = {CW_ROOM_WIDTH, CW_ROOM_HEIGHT};

static cw_room_record this_room;
static cw_stairs_record stairs;

/* This room's stairs, and the map that each leads to. */
static uint8_t stairs_count, stairs_column[CW_MOST_STAIRS], stairs_row[CW_MOST_STAIRS];
static uint8_t stairs_map[CW_MOST_STAIRS];
static bool was_off_stairs;

uint8_t cw_floor(void)
{
    return cw_floor_number - 1;
}

uint8_t cw_room_column(void)
{
    return cw_room_at[CW_X];
}

uint8_t cw_room_row(void)
{
    return cw_room_at[CW_Y];
}

uint8_t cw_floor_columns(uint8_t floor)
{
    return floor < CW_FLOORS ? cw_floor_width[floor] : 0;
}

uint8_t cw_floor_rows(uint8_t floor)
{
    return floor < CW_FLOORS ? cw_floor_height[floor] : 0;
}

CW_OUT_OF_LINE uint8_t cw_openings(uint8_t floor, uint8_t column, uint8_t row, uint8_t side)
{
    static uint8_t wall;
    CW_CHECK(side && side <= CW_DOWN && !(side & (side - 1)), "that is not one side", side);
    uint8_t columns = cw_floor_columns(floor), rows = cw_floor_rows(floor);
    if (column >= columns || row >= rows)
        return 0;
    uint16_t at;
    if (side & CW_SIDEWAYS) {
        column -= side == CW_LEFT;
        columns--;
        at = cw_floor_east_west[floor];
    } else {
        row -= side == CW_UP;
        rows--;
        at = cw_floor_north_south[floor];
    }
    if (column >= columns || row >= rows)
        return 0;
    cw_read(&wall, &cw_maze_walls, at + row * columns + column, 1);
    return wall;
}

/* Reads a staircase, and gives the way that it leads from this room, or 0. */
CW_OUT_OF_LINE static uint8_t read_stairs(uint8_t index, uint8_t floor, uint8_t column, uint8_t row)
{
    cw_read(&stairs, &cw_maze_stairs, index * sizeof stairs, sizeof stairs);
    if (stairs.room[CW_X] != column || stairs.room[CW_Y] != row)
        return 0;
    return stairs.floor == floor ? CW_UP : stairs.floor + 1 == floor ? CW_DOWN : 0;
}

uint8_t cw_stairs(uint8_t floor, uint8_t column, uint8_t row)
{
    uint8_t ways = 0;
    for (uint8_t i = 0; i != CW_STAIRCASES; i++)
        ways |= read_stairs(i, floor, column, row);
    return ways;
}

CW_OUT_OF_LINE static void find_stairs(uint8_t floor)
{
    was_off_stairs = false;
    for (uint8_t i = 0; i != CW_STAIRCASES; i++) {
        uint8_t way = read_stairs(i, floor, cw_room_at[CW_X], cw_room_at[CW_Y]);
        if (!way)
            continue;
        stairs_column[stairs_count] = stairs.cell[CW_X];
        stairs_row[stairs_count] = stairs.cell[CW_Y];
        stairs_map[stairs_count++] = cw_floor_map[way == CW_UP ? floor + 1 : floor - 1];
    }
}

/* A point beyond the floor is taken to be in the nearest room. */
CW_OUT_OF_LINE static void locate_room(uint8_t axis, uint8_t rooms, uint8_t box)
{
    int16_t centre = cw_arrival.at[axis] + (box >> 1), origin = 0;
    uint8_t index = 0;
    for (; index + 1 < rooms && (int16_t)(origin + ROOM_SIZE[axis]) <= centre; index++)
        origin += ROOM_SIZE[axis];
    cw_room_at[axis] = index;
    cw_room_origin[axis] = origin;
}

uint8_t cw_find_room(uint8_t map)
{
    cw_floor_number = cw_map_floor[map];
    uint8_t floor = cw_floor(), columns = cw_floor_columns(floor);
    locate_room(CW_X, columns, cw_kind_width[KIND_PLAYER]);
    locate_room(CW_Y, cw_floor_rows(floor), cw_kind_height[KIND_PLAYER]);
    uint8_t column = cw_room_at[CW_X], row = cw_room_at[CW_Y];
    for (uint8_t side = 0; side < 4; side++)
        cw_room_walls[side] = cw_openings(floor, column, row, WALL_SIDES[side]);
    stairs_count = 0;
    if (!cw_floor_number)
        return map;
    find_stairs(floor);
    uint16_t number = cw_floor_first_room[floor] + row * columns + column;
    cw_read(&this_room, &cw_maze_rooms, number * sizeof this_room, sizeof this_room);
    return this_room.interior;
}

void cw_furnish_room(void)
{
    cw_read(&cw_this_map.objects, &this_room.contents, 0, (2 + CW_SWEEPS) * sizeof(cw_far));
}

/* Each cell of a segment has a type of its own, which gives it its look. */
void cw_open_walls(void)
{
    for (uint8_t type = 0; type < CW_OPENING_TYPES; type++) {
        uint8_t side = cw_opening_side[type];
        uint8_t column = cw_opening_column[type], row = cw_opening_row[type];
        for (uint8_t bits = cw_room_walls[side]; bits; bits >>= 1) {
            if (bits & 1)
                cw_open_cell(column, row, CW_CELL_TYPES - CW_OPENING_TYPES + type);
            if (side < 2)
                row += CW_SEGMENT_HEIGHT;
            else
                column += CW_SEGMENT_WIDTH;
        }
    }
}

CW_OUT_OF_LINE static void go_within_maze(uint8_t map, int16_t x, int16_t y)
{
    cw_arrival.map = map;
    cw_arrival.at[CW_X] = x + cw_room_origin[CW_X];
    cw_arrival.at[CW_Y] = y + cw_room_origin[CW_Y];
    cw_go_again();
}

/* The player arrives just inside the next room. */
void cw_pass_wall(uint8_t side)
{
    if (!cw_room_walls[side])
        return;
    uint8_t axis = side >> 1, inset = cw_wall_inset[side ^ 1];
    uint8_t box = axis == CW_X ? cw_kind_width[KIND_PLAYER] : cw_kind_height[KIND_PLAYER];
    go_within_maze(cw_map(), cw_x(cw_player), cw_y(cw_player));
    cw_arrival.at[axis] =
        cw_room_origin[axis] + (side & 1 ? -inset - box : ROOM_SIZE[axis] + inset);
    cw_next_door = true;
}

/* The player arrives on the stairs, and must step off before they work again. */
CW_OUT_OF_LINE static void look_underfoot(cw_actor player)
{
    uint8_t column = cw_centre_x(player) >> CW_CELL_SHIFT,
            row = cw_centre_y(player) >> CW_CELL_SHIFT;
    for (uint8_t i = 0; i < stairs_count; i++) {
        if (stairs_column[i] != column || stairs_row[i] != row)
            continue;
        if (was_off_stairs && cw_is_in_control(player) && !cw_is_aloft(player) &&
            cw_destination == CW_NOWHERE)
            go_within_maze(
                stairs_map[i],
                column * CW_CELL_SIZE + CW_CELL_SIZE / 2 - (cw_kind_width[KIND_PLAYER] >> 1),
                row * CW_CELL_SIZE + CW_CELL_SIZE / 2 - (cw_kind_height[KIND_PLAYER] >> 1));
        return;
    }
    was_off_stairs = true;
}

void cw_take_stairs(void)
{
    if (stairs_count && cw_player != CW_NOBODY)
        look_underfoot(cw_player);
}
#endif
