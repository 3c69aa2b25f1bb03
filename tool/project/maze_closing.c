/* Closes the openings of a maze's floors, so that rooms which differ only in them become equal.
 *
 * In each area, each cell of a segment has a usual look when open, which becomes its stamp, and a
 * usual look when closed. An opening that looks or acts otherwise stays in its room as drawn, where
 * the engine leaves it alone. So every room is rebuilt exactly.
 */
#include "engine/cells.h"
#include "tool/project/maze.h"

/* One cell of one segment of one room. */
typedef struct {
    const Floor *floor;
    int at[2];
    Image *look;
} Sample;

static void sample_clear(gpointer sample)
{
    g_free(((Sample *)sample)->look);
}

/* The still cells at this place in the area's walls: those plainly open, or plainly solid. */
static GArray *sample_walls(const Maze *maze, guint area, const WallCell *cell, gboolean open)
{
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_array_set_clear_func(samples, sample_clear);
    int segments = maze->segments[cell->side < SIDE_DOWN], size = maze->cell;
    for (guint number = 0; number < maze->floors->len; number++) {
        const Floor *floor = maze_floor(maze, number);
        if (art_area_of(maze->loader->game->art, floor->map_number) != area)
            continue;
        for (int i = 0; i < room_count(floor) * segments; i++) {
            Sample sample = {.floor = floor};
            int room = i / segments, segment = i % segments, *at = sample.at;
            locate_wall_cell(maze, floor, room, cell, segment, at);
            if ((floor->walls[room * SIDES + cell->side] >> segment & 1) != open ||
                *level_cell(floor->level, at[0], at[1]) != (open ? 0 : CW_CELL_SOLID) ||
                floor->map->cell_animations[at[1] * floor->map->columns + at[0]])
                continue;
            sample.look = image_crop(floor->map->picture, at[0] * size, at[1] * size, size, size);
            g_array_append_val(samples, sample);
        }
    }
    return samples;
}

/* NULL if there are none. */
static const Image *commonest_look(const GArray *samples)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(image_hash, image_equal);
    const Image *commonest = NULL;
    guint most = 0;
    for (guint i = 0; i < samples->len; i++) {
        Image *look = g_array_index(samples, Sample, i).look;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, look)) + 1;
        g_hash_table_insert(counts, look, GUINT_TO_POINTER(count));
        if (count > most) {
            most = count;
            commonest = look;
        }
    }
    return commonest;
}

static void close_cell(const Sample *sample, const Image *look)
{
    const int *at = sample->at, size = look->width;
    *level_cell(sample->floor->level, at[0], at[1]) = CW_CELL_SOLID;
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            image_set(sample->floor->map->picture, at[0] * size + x, at[1] * size + y,
                      image_get(look, x, y));
}

/* Gives the stamp that opens them again, or NULL if none was closed. */
static Image *close_alike(const Maze *maze, guint area, const WallCell *cell)
{
    g_autoptr(GArray) openings = sample_walls(maze, area, cell, TRUE);
    g_autoptr(GArray) walls = sample_walls(maze, area, cell, FALSE);
    const Image *open = commonest_look(openings), *closed = commonest_look(walls);
    if (!open)
        return NULL;
    for (guint i = 0; i < openings->len; i++) {
        const Sample *sample = &g_array_index(openings, Sample, i);
        if (image_equal(sample->look, open))
            close_cell(sample, closed ? closed : open);
    }
    return image_crop(open, 0, 0, maze->cell, maze->cell);
}

static int count_openings(const Maze *maze, const Floor *floor, int room)
{
    int count = 0;
    for (guint i = 0; i < maze->wall_cells->len; i++) {
        int side = g_array_index(maze->wall_cells, WallCell, i).side;
        count += __builtin_popcount(floor->walls[room * SIDES + side]);
    }
    return count;
}

/* Openings are changed cells, on top of the game's own. */
static void make_room_for_openings(const Maze *maze)
{
    Settings *settings = maze->loader->settings;
    int changes = get_number(settings, "CHANGES"), most = 0;
    for (guint i = 0; i < maze->floors->len; i++) {
        const Floor *floor = maze_floor(maze, i);
        for (int room = 0; room < room_count(floor); room++) {
            int count = count_openings(maze, floor, room);
            most = MAX(most, count);
            if (changes + count <= G_MAXUINT8)
                continue;
            g_autofree char *name = room_name(floor, room);
            mistake(maze->loader->yaml, floor->map->place,
                    "the %d open cells in the walls of %s and the game's %d changed cells are %d "
                    "more than the %d that fit; close some, or lower 'capacity: changes'",
                    count, name, changes, changes + count - G_MAXUINT8, G_MAXUINT8);
        }
    }
    set_number(settings, "MOST_OPENINGS", most);
    set_number(settings, "CHANGES", changes + most);
}

void close_walls(const Maze *maze)
{
    const GPtrArray *areas = maze->loader->game->art->areas;
    guint types = get_number(maze->loader->settings, "CELL_TYPES"), count = maze->wall_cells->len;
    make_room_for_openings(maze);
    for (guint area = 0; area < areas->len; area++) {
        GPtrArray *stamps = ((Area *)areas->pdata[area])->stamps;
        g_ptr_array_set_size(stamps, (int)types);
        for (guint i = 0; i < count; i++)
            stamps->pdata[types - count + i] =
                close_alike(maze, area, &g_array_index(maze->wall_cells, WallCell, i));
    }
}
