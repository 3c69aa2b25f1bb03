#include "tool/model/level.h"

#include "engine/cells.h"
#include "engine/records.h"

const char *const CELL_CLASSES[] = {"solid", "slope", "oneway", "ladder", "hazard", NULL};

static void placed_clear(gpointer placed)
{
    g_array_unref(((Placed *)placed)->patches);
}

Level *level_new(int width, int height, int cell)
{
    Level *level = g_new(Level, 1);
    *level = (Level){
        .size = {width, height},
        .room = {width, height},
        .cell = cell,
        .columns = (width + cell - 1) / cell,
        .rows = (height + cell - 1) / cell,
        .boxes = g_array_new(FALSE, FALSE, sizeof(Range)),
        .placed = g_array_new(FALSE, FALSE, sizeof(Placed)),
    };
    g_array_set_clear_func(level->placed, placed_clear);
    level->cells = g_malloc_n(level->columns + 2, level->rows + 2);
    memset(level->cells, CW_CELL_SOLID, (gsize)(level->columns + 2) * (level->rows + 2));
    for (int row = 0; row < level->rows; row++)
        memset(level_cell(level, 0, row), 0, level->columns);
    return level;
}

void level_free(Level *level)
{
    g_free(level->cells);
    g_array_unref(level->boxes);
    g_array_unref(level->placed);
    g_free(level);
}

guint8 *level_cell(const Level *level, int column, int row)
{
    return &level->cells[(gsize)(row + 1) * (level->columns + 2) + column + 1];
}

void level_add_solid(Level *level, Range solid)
{
    for (int axis = 0; axis < 2; axis++) {
        solid.low[axis] = MAX(solid.low[axis], 0);
        solid.high[axis] = MIN(solid.high[axis], level->size[axis] - 1);
        if (solid.low[axis] > solid.high[axis])
            return;
    }
    int side = level->cell;
    gboolean has_partial_cells = FALSE;
    for (int row = solid.low[1] / side; row <= solid.high[1] / side; row++) {
        for (int column = solid.low[0] / side; column <= solid.high[0] / side; column++) {
            guint8 *cell = level_cell(level, column, row);
            if (solid.low[0] <= column * side && solid.high[0] >= (column + 1) * side - 1 &&
                solid.low[1] <= row * side && solid.high[1] >= (row + 1) * side - 1) {
                *cell = *cell == CW_CELL_PARTIAL ? CW_CELL_SOLID : *cell | CW_CELL_SOLID;
            } else {
                *cell = *cell ? *cell : CW_CELL_PARTIAL;
                has_partial_cells = TRUE;
            }
        }
    }
    if (has_partial_cells)
        g_array_append_val(level->boxes, solid);
}

gboolean level_is_free(const Level *level, const int at[2], int width, int height)
{
    const int last[2] = {at[0] + width - 1, at[1] + height - 1};
    guint walls = CW_CELL_SOLID | (level->has_slopes ? CW_CELL_SLOPE : 0);
    for (int axis = 0; axis < 2; axis++)
        if (at[axis] < 0 || last[axis] >= level->size[axis] ||
            at[axis] / level->room[axis] != last[axis] / level->room[axis])
            return FALSE;
    for (int row = at[1] / level->cell; row <= last[1] / level->cell; row++)
        for (int column = at[0] / level->cell; column <= last[0] / level->cell; column++)
            if (*level_cell(level, column, row) & walls)
                return FALSE;
    for (guint i = 0; i < level->boxes->len; i++) {
        const Range *box = &g_array_index(level->boxes, Range, i);
        if (box->low[0] <= last[0] && box->high[0] >= at[0] && box->low[1] <= last[1] &&
            box->high[1] >= at[1])
            return FALSE;
    }
    return TRUE;
}

gboolean level_move_clear(const Level *level, int at[2], int width, int height)
{
    enum { FURTHEST = 128 };
    /* In growing diamonds, from the top down: of two equal ways out, the upper wins. */
    for (int distance = 0; distance <= FURTHEST; distance++) {
        for (int dy = -distance; dy <= distance; dy++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                const int tried[2] = {at[0] + sign * (distance - ABS(dy)), at[1] + dy};
                if (level_is_free(level, tried, width, height)) {
                    memcpy(at, tried, sizeof tried);
                    return TRUE;
                }
            }
        }
    }
    return FALSE;
}

void pack_patches(GByteArray *bytes, const GArray *patches)
{
    for (guint i = 0; i <= patches->len; i++) {
        Patch patch = i < patches->len ? g_array_index(patches, Patch, i) : (Patch){0};
        cw_patch_record record = {patch.offset, patch.size, patch.value};
        g_byte_array_append(bytes, (const guint8 *)&record, sizeof record);
    }
}
