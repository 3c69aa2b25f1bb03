/* Cuts a maze's floors into rooms. Each different interior becomes a map with no name, after the
 * named ones. A floor keeps its number, for its settings and places, but none of its picture. */
#include "engine/cells.h"
#include "tool/project/maze.h"

enum { MOST_MAPS = 254, MOST_OBJECTS = 255 };

/* A rectangle of a floor's cells. */
typedef struct {
    const Floor *floor;
    int at[2], size[2];
} Piece;

static CellAnimation *copy_animation(const CellAnimation *animation)
{
    CellAnimation *copy = g_new(CellAnimation, 1);
    *copy = (CellAnimation){g_ptr_array_ref(animation->frames), g_array_ref(animation->ticks)};
    return copy;
}

static Map *cut_picture(const Piece *piece, const char *name)
{
    const Map *whole = piece->floor->map;
    int cell = whole->cell_width;
    Map *map = map_new(whole->place.file, piece->size[0], piece->size[1], cell, cell);
    g_free(map->name);
    g_free(map->picture);
    map->name = g_strdup(name);
    map->background = whole->background;
    map->picture = image_crop(whole->picture, piece->at[0] * cell, piece->at[1] * cell,
                              map->columns * cell, map->rows * cell);
    guint8 renumbered[256] = {0};
    for (int i = 0; i < map->columns * map->rows; i++) {
        int column = piece->at[0] + i % map->columns, row = piece->at[1] + i / map->columns;
        guint8 animation = whole->cell_animations[row * whole->columns + column];
        if (animation && !renumbered[animation]) {
            g_ptr_array_add(map->animations,
                            copy_animation(whole->animations->pdata[animation - 1]));
            renumbered[animation] = map->animations->len;
        }
        map->cell_animations[i] = renumbered[animation];
    }
    return map;
}

/* Moves a range from the floor's pixels to the piece's. */
static Range shifted(const Piece *piece, Range range)
{
    for (int axis = 0; axis < 2; axis++) {
        range.low[axis] -= piece->at[axis] * piece->floor->level->cell;
        range.high[axis] -= piece->at[axis] * piece->floor->level->cell;
    }
    return range;
}

static Level *empty_level(const Piece *piece)
{
    int cell = piece->floor->level->cell;
    return level_new(piece->size[0] * cell, piece->size[1] * cell, cell);
}

/* The ring around it needs care, so that the hot loop leaves the engine to say who may pass. */
static Level *cut_cells(const Piece *piece)
{
    const Level *whole = piece->floor->level;
    Level *level = empty_level(piece);
    memset(level->cells, CW_CELL_PARTIAL, (gsize)(level->columns + 2) * (level->rows + 2));
    for (int row = 0; row < level->rows; row++)
        memcpy(level_cell(level, 0, row), level_cell(whole, piece->at[0], piece->at[1] + row),
               level->columns);
    for (guint i = 0; i < whole->boxes->len; i++)
        level_add_solid(level, shifted(piece, g_array_index(whole->boxes, Range, i)));
    return level;
}

/* An actor belongs to the room of its box's top left, and a zone to each room that it touches. */
static gboolean belongs(const Piece *piece, const Placed *placed, const Kind *player)
{
    const Level *whole = piece->floor->level;
    const int box[2] = {(int)player->width, (int)player->height};
    for (int axis = 0; axis < 2; axis++) {
        int low = CLAMP(placed->at[axis], 0, whole->size[axis] - 1), high = low;
        if (placed->is_zone) {
            low = placed->range.low[axis] + box[axis] - 1;
            high = placed->range.high[axis];
        }
        if (high < piece->at[axis] * whole->cell ||
            low >= (piece->at[axis] + piece->size[axis]) * whole->cell)
            return FALSE;
    }
    return TRUE;
}

static Level *cut_objects(const Maze *maze, const Piece *piece, const char *name)
{
    Loader *loader = maze->loader;
    const Kind *player = loader->game->kinds->pdata[name_find(loader, "KIND_", "player")];
    const GArray *all = piece->floor->level->placed;
    Level *level = empty_level(piece);
    for (guint i = 0; i < all->len; i++) {
        Placed placed = g_array_index(all, Placed, i);
        if (!belongs(piece, &placed, player))
            continue;
        placed.range = shifted(piece, placed.range);
        for (int axis = 0; axis < 2; axis++)
            placed.at[axis] -= piece->at[axis] * maze->cell;
        g_array_ref(placed.patches);
        g_array_append_val(level->placed, placed);
    }
    int count = (int)level->placed->len;
    if (count > MOST_OBJECTS)
        mistake(loader->yaml, piece->floor->map->place,
                "%s has %d actors and triggers, %d more than the %d that fit; remove some", name,
                count, count - MOST_OBJECTS, MOST_OBJECTS);
    if (count > get_number(loader->settings, "MOST_OBJECTS"))
        set_number(loader->settings, "MOST_OBJECTS", count);
    return level;
}

static void add_image(GByteArray *key, const Image *image)
{
    g_byte_array_append(key, (const guint8 *)image->pixels,
                        sizeof(Colour) * image->width * image->height);
}

static void add_array(GByteArray *key, GArray *array)
{
    g_byte_array_append(key, (const guint8 *)&array->len, sizeof array->len);
    g_byte_array_append(key, (const guint8 *)array->data,
                        array->len * g_array_get_element_size(array));
}

/* Equal exactly when two interiors are. */
static GBytes *key_of(guint area, const Map *map, const Level *level)
{
    GByteArray *key = g_byte_array_new();
    g_byte_array_append(key, level->cells, (level->columns + 2) * (level->rows + 2));
    g_byte_array_append(key, (const guint8 *)&area, sizeof area);
    add_array(key, level->boxes);
    add_image(key, map->picture);
    g_byte_array_append(key, map->cell_animations, map->columns * map->rows);
    for (guint i = 0; i < map->animations->len; i++) {
        const CellAnimation *animation = map->animations->pdata[i];
        add_array(key, animation->ticks);
        for (guint frame = 0; frame < animation->frames->len; frame++)
            add_image(key, animation->frames->pdata[frame]);
    }
    return g_byte_array_free_to_bytes(key);
}

/* Gives the number of its map. */
static guint store_interior(const Maze *maze, const Piece *piece, const char *name,
                            GHashTable *stored)
{
    Game *game = maze->loader->game;
    guint area = art_area_of(game->art, piece->floor->map_number), number = game->levels->len;
    Map *map = cut_picture(piece, name);
    Level *level = cut_cells(piece);
    g_autoptr(GBytes) key = key_of(area, map, level);
    guint equal = GPOINTER_TO_UINT(g_hash_table_lookup(stored, key));
    if (equal) {
        map_free(map);
        level_free(level);
        return equal;
    }
    if (number == MOST_MAPS)
        mistake(maze->loader->yaml, map->place,
                "with %s, the maps and different interiors are more than the %d that fit; draw "
                "more rooms alike, apart from their openings and objects",
                name, MOST_MAPS);
    g_hash_table_insert(stored, g_steal_pointer(&key), GUINT_TO_POINTER(number));
    g_ptr_array_add(game->art->maps, map);
    g_ptr_array_add(game->levels, level);
    g_array_append_val(((Area *)game->art->areas->pdata[area])->maps, number);
    return number;
}

static void shrink(const Maze *maze, const Floor *floor)
{
    Game *game = maze->loader->game;
    const Piece corner = {floor, {0, 0}, {16 / maze->cell, 16 / maze->cell}};
    game->art->maps->pdata[floor->map_number] = cut_picture(&corner, floor->name);
    game->levels->pdata[floor->map_number] = cut_cells(&corner);
    map_free(floor->map);
    level_free(floor->level);
}

void cut_rooms(const Maze *maze)
{
    Loader *loader = maze->loader;
    g_autoptr(GHashTable) stored =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (guint i = 0; i < maze->floors->len; i++) {
        const Floor *floor = maze_floor(maze, i);
        set_entry(loader->settings, "floor_first_room", i, loader->game->rooms->len);
        for (int number = 0; number < room_count(floor) && !loader->yaml->error; number++) {
            const Piece piece = {floor,
                                 {number % floor->rooms[0] * maze->room[0],
                                  number / floor->rooms[0] * maze->room[1]},
                                 {maze->room[0], maze->room[1]}};
            g_autofree char *name = room_name(floor, number);
            Room room = {store_interior(maze, &piece, name, stored),
                         cut_objects(maze, &piece, name)};
            g_array_append_val(loader->game->rooms, room);
        }
        shrink(maze, floor);
    }
}
