/* Exactly what is solid, to the pixel: cells with their changes, and solid rectangles. */
#include "engine/engine.h"

CW_SHARED cw_far cw_cell_rows;

uint8_t cw_row[CW_LONGEST_ROW], cw_row_length;
int16_t cw_row_low, cw_row_high;

int16_t cw_scan_low[2], cw_scan_high[2], cw_wall_ahead, cw_wall_behind;

CW_OUT_OF_LINE static void read_original_row(int16_t column, int16_t row, uint8_t length)
{
    static cw_far cells;
    cw_read(&cells, &cw_cell_rows, row * CW_ROW_ENTRY_SIZE, sizeof cells);
    cw_read(cw_row, &cells, column, length);
}

uint8_t cw_original_cell(int16_t column, int16_t row)
{
    read_original_row(column, row, 1);
    return cw_row[0];
}

static uint8_t changed_cell(uint8_t change)
{
    uint8_t cell = cw_change_cell[change];
    return CW_USES_ONEWAYS && cw_cell_oneway[cell >> 1] ? cell | CW_CELL_ONEWAY : cell;
}

uint8_t cw_cell_byte(int16_t x, int16_t y)
{
    if ((uint16_t)x >= cw_map_width || (uint16_t)y >= cw_map_height)
        return 0;
    cw_query_x = x;
    cw_query_y = y;
    cw_query_width = cw_query_height = 1;
    uint8_t cell = CW_HOT(cw_cells_under)();
    if (!CW_USES_CELL_CHANGES ||
        !CW_NEWEST_CHANGE((uint8_t)x >> CW_CELL_SHIFT, (uint8_t)y >> CW_CELL_SHIFT))
        return cell;
    uint16_t column = (uint16_t)x >> CW_CELL_SHIFT, row = (uint16_t)y >> CW_CELL_SHIFT;
    uint8_t change = cw_find_change(column, row);
    return change < cw_change_count  ? changed_cell(change)
           : cell == CW_CELL_CHANGED ? cw_original_cell(column, row)
                                     : cell;
}

CW_OUT_OF_LINE static void apply_changes(int16_t column, int16_t row)
{
    for (uint8_t i = 0; i < cw_row_length; i++, column++) {
        if (!cw_changes_near[CW_CHANGE_HASH((uint8_t)column, (uint8_t)row)])
            continue;
        uint8_t change = cw_find_change(column, row);
        if (change < cw_change_count)
            cw_row[i] = changed_cell(change);
    }
}

void cw_read_row(void)
{
    cw_row_length = 0;
    cw_row_low = cw_query_x;
    cw_row_high = cw_query_x + cw_query_width - 1;
    if ((uint16_t)cw_query_y >= cw_map_height)
        return;
    if ((uint16_t)cw_row_low >= cw_map_width) {
        if ((uint16_t)cw_row_high >= cw_map_width)
            return;
        cw_row_low = 0;
    } else if ((uint16_t)cw_row_high >= cw_map_width) {
        cw_row_high = cw_map_width - 1;
    }
    uint8_t span = (uint8_t)cw_row_high - ((uint8_t)cw_row_low & -CW_CELL_SIZE);
    uint16_t column = (uint16_t)cw_row_low >> CW_CELL_SHIFT;
    uint16_t row = (uint16_t)cw_query_y >> CW_CELL_SHIFT;
    cw_row_length = (span >> CW_CELL_SHIFT) + 1;
    read_original_row(column, row, cw_row_length);
    if (CW_USES_CELL_CHANGES && cw_change_count)
        apply_changes(column, row);
}

static bool query_is_in_map(void)
{
    return (uint16_t)cw_query_x < cw_map_width && (uint16_t)cw_query_y < cw_map_height &&
           (uint16_t)(cw_query_x + cw_query_width) <= cw_map_width &&
           (uint16_t)(cw_query_y + cw_query_height) <= cw_map_height;
}

uint8_t cw_cells_in_map(void)
{
    return query_is_in_map() ? CW_HOT(cw_cells_under)() : CW_CELL_CHANGED;
}

uint8_t cw_cells_exactly(bool wary)
{
    uint8_t cells = 0;
    uint8_t span = ((uint8_t)cw_query_y & (CW_CELL_SIZE - 1)) + (uint8_t)cw_query_height - 1;
    for (uint8_t rows = (span >> CW_CELL_SHIFT) + 1; rows; rows--, cw_query_y += CW_CELL_SIZE) {
        cw_read_row();
        for (uint8_t i = 0; i < cw_row_length; i++) {
            cells |= cw_row[i];
            if (CW_USES_AVOIDING && wary && cw_cell_avoided[cw_type_of(cw_row[i])])
                cells |= CW_CELL_SOLID;
        }
    }
    return cells;
}

CW_OUT_OF_LINE static bool scan_row_of_boxes(uint8_t axis, int16_t row)
{
    static uint16_t span[2];
    static cw_box_record box;
    bool any = false;
    cw_read(span, &cw_this_map.boxes, row * sizeof *span, sizeof span);
    for (uint16_t at = span[0]; at != span[1]; at += sizeof box) {
        cw_read(&box, &cw_this_map.boxes, at, sizeof box);
        if (box.low[CW_X] > cw_scan_high[CW_X] || box.high[CW_X] < cw_scan_low[CW_X] ||
            box.low[CW_Y] > cw_scan_high[CW_Y] || box.high[CW_Y] < cw_scan_low[CW_Y])
            continue;
        any = true;
        if (box.low[axis] >= cw_scan_low[axis] && box.low[axis] < cw_wall_ahead)
            cw_wall_ahead = box.low[axis];
        if (box.high[axis] <= cw_scan_high[axis] && box.high[axis] > cw_wall_behind)
            cw_wall_behind = box.high[axis];
    }
    return any;
}

bool cw_scan_boxes(uint8_t axis)
{
    int16_t low = cw_scan_low[CW_Y], high = cw_scan_high[CW_Y];
    int16_t last =
        (high < (int16_t)cw_map_height ? high : (int16_t)(cw_map_height - 1)) >> CW_CELL_SHIFT;
    bool any = false;
    for (int16_t row = low < 0 ? 0 : low >> CW_CELL_SHIFT; row <= last; row++)
        any |= scan_row_of_boxes(axis, row);
    return any;
}

CW_OUT_OF_LINE static bool is_free_exactly(uint8_t cells)
{
    cw_scan_low[CW_X] = cw_query_x;
    cw_scan_low[CW_Y] = cw_query_y;
    cw_scan_high[CW_X] = cw_query_x + cw_query_width - 1;
    cw_scan_high[CW_Y] = cw_query_y + cw_query_height - 1;
    if (CW_USES_CELL_CHANGES && cells == CW_CELL_CHANGED && cw_cells_exactly(false) & CW_CELL_SOLID)
        return false;
    cw_query_y = cw_scan_high[CW_Y];
    if (CW_USES_SLOPES && cells & CW_CELL_SLOPE && cw_slope_top() <= cw_scan_high[CW_Y])
        return false;
    return !(cw_has_boxes() && cw_scan_boxes(CW_X));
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
    if (!CW_USES_CARE || !(cells & CW_CARE_BITS) || cells & CW_CELL_SOLID)
        return !(cells & CW_CELL_SOLID);
    return is_free_exactly(cells);
}
