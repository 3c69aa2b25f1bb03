/* The cells whose shape comes from their neighbours: slopes, and the tops of ladders.
 *
 * A run of `slope` cells in a row rises one cell toward the solid at its end. With a solid at both
 * ends it is a valley, and with none a peak. So one class serves every slope, flipped or not.
 */
#include "engine/cells.h"
#include "tool/project/loader.h"

static gboolean is_solid(const Level *level, int column, int row)
{
    return *level_cell(level, column, row) & CW_CELL_SOLID;
}

static gboolean is_unshaped_slope(const Level *level, int column, int row)
{
    return *level_cell(level, column, row) == CW_CELL_SLOPE;
}

static void shape_side(Level *level, int first, int row, int length, gboolean sinks)
{
    guint over = length == 4 ? CW_SLOPE_OVER_4 : length == 2 ? CW_SLOPE_OVER_2 : 0;
    for (int i = 0; i < length; i++)
        *level_cell(level, first + i, row) =
            CW_CELL_SLOPE | over | (sinks ? CW_SLOPE_SINKS : 0) | (sinks ? length - 1 - i : i) << 1;
}

/* Gives what is wrong with it, or NULL. */
static const char *shape_run(Level *level, int first, int row, int length)
{
    for (int column = first; column < first + length; column++)
        if (!is_solid(level, column, row + 1))
            return "has nothing solid under it; fill the cells below";
    gboolean left = is_solid(level, first - 1, row), right = is_solid(level, first + length, row);
    /* The edge of the map holds up a slope only if nothing else does. */
    if (left && right && (first == 0) != (first + length == level->columns))
        *(first == 0 ? &left : &right) = FALSE;
    gboolean has_two_sides = left == right;
    int side = has_two_sides ? length / 2 : length;
    if ((side != 1 && side != 2 && side != 4) || (has_two_sides && length % 2))
        return !has_two_sides ? "is not 1, 2 or 4 cells long; lengthen or shorten it"
               : left
                   ? "has a solid at both ends; give it open ground at its low end, or make it a "
                     "valley of two equal sides of 1, 2 or 4 cells"
                   : "has no solid at either end; put one beside its high end, or make it a "
                     "peak of two equal sides of 1, 2 or 4 cells";
    shape_side(level, first, row, side, left);
    if (has_two_sides)
        shape_side(level, first + side, row, side, !left);
    return NULL;
}

static void shape_slopes(Loader *loader, const Map *map, Level *level)
{
    level->has_slopes = TRUE;
    for (int row = 0; row < level->rows; row++) {
        for (int column = 0; column < level->columns; column++) {
            int first = column;
            while (is_unshaped_slope(level, column, row))
                column++;
            const char *problem =
                column > first ? shape_run(level, first, row, column - first) : NULL;
            if (column > first && map->cell_width != level->cell)
                problem = "is on a coarser grid than another map's; a game with slopes draws all "
                          "its maps on one grid";
            if (problem)
                mistake(loader->yaml, map->place, "the slope at column %d, row %d %s",
                        first * level->cell / map->cell_width, row * level->cell / map->cell_height,
                        problem);
        }
    }
}

static gboolean is_ladder(const Loader *loader, guint8 cell)
{
    return get_entry(loader->settings, "cell_ladder", cw_shaped_type_of(cell)) != 0;
}

void shape_cells(Loader *loader, const Map *map, Level *level)
{
    if (uses_feature(loader->settings, "SLOPES"))
        shape_slopes(loader, map, level);
    if (!uses_feature(loader->settings, "ONEWAYS"))
        return;
    for (int row = 0; row < level->rows; row++) {
        for (int column = 0; column < level->columns; column++) {
            guint8 *cell = level_cell(level, column, row);
            if (*cell > CW_CELL_SOLID && is_ladder(loader, *cell) &&
                !is_ladder(loader, *level_cell(level, column, row - 1)))
                *cell |= CW_CELL_ONEWAY;
        }
    }
}
