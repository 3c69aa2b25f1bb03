/* Exactly what is solid, to the pixel. */
#include "engine/engine.h"

CW_SHARED cw_far cw_cell_rows;

/* What cw_scan_walls looks at, inclusive, and what it finds along its axis: the first pixel of the
 * first wall that begins there, and the last pixel of the last one that ends there. A wall that a
 * box is in already begins and ends elsewhere, so nothing is ever stuck. */
int16_t cw_scan_low[2], cw_scan_high[2], cw_wall_ahead, cw_wall_behind;

static cw_box_record wall;
static bool found;

uint8_t cw_original_cell(int16_t column, int16_t row)
{
    static cw_far cells;
    static uint8_t cell;
    cw_read(&cells, &cw_cell_rows, row * CW_ROW_ENTRY_SIZE, sizeof cells);
    cw_read(&cell, &cells, column, 1);
    return cell;
}

uint8_t cw_cell_byte(int16_t column, int16_t row)
{
    if (CW_USES_CELL_CHANGES && cw_changes_near[CW_CHANGE_HASH((uint8_t)column, (uint8_t)row)]) {
        uint8_t change = cw_find_change(column, row);
        return change < cw_change_count ? cw_change_cell[change] : cw_original_cell(column, row);
    }
    cw_query_x = column * CW_CELL_SIZE;
    cw_query_y = row * CW_CELL_SIZE;
    cw_query_width = cw_query_height = 1;
    return CW_HOT(cw_cells_under)();
}

static bool query_is_in_map(void)
{
    return (uint16_t)cw_query_x < cw_map_width && (uint16_t)cw_query_y < cw_map_height &&
           (uint16_t)(cw_query_x + cw_query_width) <= cw_map_width &&
           (uint16_t)(cw_query_y + cw_query_height) <= cw_map_height;
}

/* cw_cells_under for a query that may lie anywhere: beyond the map everything needs care. */
uint8_t cw_cells_in_map(void)
{
    return query_is_in_map() ? CW_HOT(cw_cells_under)() : CW_CELL_PARTIAL;
}

CW_OUT_OF_LINE static void note_wall(uint8_t axis)
{
    int16_t low = wall.low[axis], high = wall.high[axis];
    found = true;
    if (low >= cw_scan_low[axis] && low < cw_wall_ahead)
        cw_wall_ahead = low;
    if (high <= cw_scan_high[axis] && high > cw_wall_behind)
        cw_wall_behind = high;
}

CW_OUT_OF_LINE static void scan_boxes(uint8_t axis, int16_t row)
{
    static uint16_t span[2];
    cw_read(span, &cw_this_map.boxes, row * sizeof *span, sizeof span);
    for (uint16_t at = span[0]; at != span[1]; at += sizeof wall) {
        cw_read(&wall, &cw_this_map.boxes, at, sizeof wall);
        if (wall.low[CW_X] <= cw_scan_high[CW_X] && wall.high[CW_X] >= cw_scan_low[CW_X] &&
            wall.low[CW_Y] <= cw_scan_high[CW_Y] && wall.high[CW_Y] >= cw_scan_low[CW_Y])
            note_wall(axis);
    }
}

CW_OUT_OF_LINE static void scan_row(uint8_t axis, bool wary, int16_t row)
{
    int16_t low = cw_scan_low[CW_X], high = cw_scan_high[CW_X];
    int16_t last =
        (high < (int16_t)cw_map_width ? high : (int16_t)(cw_map_width - 1)) >> CW_CELL_SHIFT;
    for (int16_t column = low < 0 ? 0 : low >> CW_CELL_SHIFT; column <= last; column++) {
        uint8_t cell = cw_cell_byte(column, row);
        if (cell & CW_CELL_SOLID || (CW_USES_AVOIDING && wary && cw_cell_avoided[cell >> 1])) {
            wall.low[axis] = (axis == CW_X ? column : row) * CW_CELL_SIZE;
            wall.high[axis] = wall.low[axis] + CW_CELL_SIZE - 1;
            note_wall(axis);
        }
    }
    if (CW_USES_BOXES && cw_this_map.has_boxes)
        scan_boxes(axis, row);
}

/* Gives whether there is any wall. A wary actor also takes the cells that it avoids for walls. */
bool cw_scan_walls(uint8_t axis, bool wary)
{
    int16_t low = cw_scan_low[CW_Y], high = cw_scan_high[CW_Y];
    cw_query_x = cw_scan_low[CW_X];
    cw_query_y = low;
    cw_query_width = cw_scan_high[CW_X] - cw_scan_low[CW_X] + 1;
    cw_query_height = high - low + 1;
    if (!cw_cells_in_map())
        return false;

    found = false;
    int16_t last =
        (high < (int16_t)cw_map_height ? high : (int16_t)(cw_map_height - 1)) >> CW_CELL_SHIFT;
    for (int16_t row = low < 0 ? 0 : low >> CW_CELL_SHIFT; row <= last; row++)
        scan_row(axis, wary, row);
    return found;
}

bool cw_is_free(int16_t x, int16_t y, uint8_t width, uint8_t height)
{
    CW_CHECK(width >= 1 && width <= 64, "the width must be 1 to 64", width);
    CW_CHECK(height >= 1 && height <= 64, "the height must be 1 to 64", height);
    cw_query_x = x;
    cw_query_y = y;
    cw_query_width = width;
    cw_query_height = height;
    if (!query_is_in_map())
        return false;
    uint8_t cells = CW_HOT(cw_cells_under)();
    if (!CW_USES_CARE || !cells || cells & CW_CELL_SOLID)
        return !cells;
    cw_scan_low[CW_X] = x;
    cw_scan_low[CW_Y] = y;
    cw_scan_high[CW_X] = x + width - 1;
    cw_scan_high[CW_Y] = y + height - 1;
    return !cw_scan_walls(CW_X, false);
}
