/* Cells by their type, and the changes that a game makes to them.
 *
 * One list holds the changes of every map, with those of the current map first.
 */
#include "engine/engine.h"

CW_SHARED_IF(CW_USES_CELL_CHANGES) uint8_t cw_changes_near[256];
CW_SHARED_IF(CW_USES_CELL_CHANGES) uint8_t cw_change_count, cw_change_total;
CW_SHARED_IF(CW_USES_CELL_CHANGES) uint16_t cw_change_column[CW_CHANGES], cw_change_row[CW_CHANGES];
CW_SHARED_IF(CW_USES_CELL_CHANGES) uint8_t cw_change_cell[CW_CHANGES], cw_change_map[CW_CHANGES];

uint8_t cw_newest_changes[128];
static uint8_t change_before[CW_CHANGES]; /* the one with its hash, plus 1 */

/* Changes that the port has yet to hear of. It hears after the tick, so as never to delay one. */
static uint8_t unseen[CW_CHANGES];
uint8_t cw_unseen_count;

/* In a maze: where on their floor the current map's changes count from, in cells. */
static uint16_t changes_origin[2];
uint8_t cw_opening_count;

static bool in_map(int16_t x, int16_t y)
{
    return (uint16_t)x < cw_map_width && (uint16_t)y < cw_map_height;
}

cw_cell cw_cell_at(int16_t x, int16_t y)
{
    cw_cell cell = cw_type_of(cw_cell_byte(x, y));
    return cell == CW_CELL_PARTIAL >> 1 || cw_is_opening(cell) ? CELL_PLAIN : cell;
}

/* The cell under each actor's centre is looked up again only when that may be another one. Between
 * calls of cw_take_care the centre moves by at most a cell, so one bit of each axis tells. */
bool cw_knows_footing[CW_SLOTS];
static uint8_t footing[CW_SLOTS], footing_bits[CW_SLOTS];

void cw_step_on_cell(cw_actor actor)
{
    uint8_t x = CW_BYTE(actor, X) + (CW_BYTE(actor, WIDTH) >> 1);
    uint8_t y = CW_BYTE(actor, Y) + (CW_BYTE(actor, HEIGHT) >> 1);
    uint8_t bits = (x & CW_CELL_SIZE) | (uint8_t)((y & CW_CELL_SIZE) << 1);
    if (!cw_knows_footing[actor] || footing_bits[actor] != bits) {
        cw_knows_footing[actor] = true;
        footing_bits[actor] = bits;
        footing[actor] = cw_cell_at(cw_centre_x(actor), cw_centre_y(actor));
    }
    cw_actor_action on_step = cw_cell_on_step[footing[actor]];
    if (on_step && !cw_is_aloft(actor))
        on_step(actor);
}

/* Gives cw_change_count if the cell is not changed. */
uint8_t cw_find_change(int16_t column, int16_t row)
{
    uint8_t change = CW_NEWEST_CHANGE(column, row);
    for (; change--; change = change_before[change])
        if (cw_change_column[change] == (uint16_t)column && cw_change_row[change] == (uint16_t)row)
            return change;
    return cw_change_count;
}

CW_OUT_OF_LINE static void copy_change(uint8_t to, uint8_t from)
{
    cw_change_column[to] = cw_change_column[from];
    cw_change_row[to] = cw_change_row[from];
    cw_change_cell[to] = cw_change_cell[from];
    cw_change_map[to] = cw_change_map[from];
}

/* Makes a change of the current map at the end of that map's, which must be free. */
CW_OUT_OF_LINE static void append(uint16_t column, uint16_t row, uint8_t cell)
{
    uint8_t change = cw_change_count++;
    cw_change_column[change] = column;
    cw_change_row[change] = row;
    cw_change_cell[change] = cell;
    cw_change_map[change] = cw_map();
    change_before[change] = CW_NEWEST_CHANGE(column, row);
    CW_NEWEST_CHANGE(column, row) = change + 1;
}

/* The hot loops go on reading a cell from ROM unless its change matters to them: a coin that is
 * taken does not, and a wall that goes does. Gives whether they must now look closer. */
CW_OUT_OF_LINE static bool mark_change(uint8_t change)
{
    uint16_t column = cw_change_column[change], row = cw_change_row[change];
    uint8_t *near = &cw_changes_near[CW_CHANGE_HASH((uint8_t)column, (uint8_t)row)];
    if (*near)
        return true;
    uint8_t was = cw_original_cell(column, row), cell = cw_change_cell[change];
    if (!(was & cell & CW_CELL_SOLID))
        *near = (was | cell) & (CW_CARE_BITS | CW_CELL_SOLID) ||
                (CW_USES_ONEWAYS && cw_cell_oneway[cell >> 1]);
    return *near;
}

/* An actor that stands in or on the cell has not crossed into it, so the hot loop would never know.
 */
static void alert_actors_in(int16_t column, int16_t row)
{
    cw_query_x = column * CW_CELL_SIZE - 1;
    cw_query_y = row * CW_CELL_SIZE - 1;
    cw_query_width = cw_query_height = CW_CELL_SIZE + 1;
    CW_HOT(cw_find_overlaps)(CW_EVERY_ACTOR);
    for (uint8_t i = 0; i < cw_found_count; i++)
        cw_take_care(cw_found[i]);
}

bool cw_set_cell(int16_t x, int16_t y, cw_cell cell)
{
    CW_CHECK(cell > 1 && cell < CW_CELL_TYPES, "that is not a type under `cells`", cell);
    if (!in_map(x, y))
        return false;
    int16_t column = x >> CW_CELL_SHIFT, row = y >> CW_CELL_SHIFT;
    uint8_t byte = cell << 1 | cw_cell_solid[cell];
    uint8_t change = cw_find_change(column, row);
    if (CW_USES_MAZE && change != cw_change_count && cw_is_opening(cw_change_cell[change] >> 1)) {
        if (cw_changes_are_full())
            return false;
        cw_opening_count--;
    }
    if (change == cw_change_count) {
        if (cw_changes_are_full())
            return false;
        copy_change(cw_change_total++, change);
        append(column, row, byte);
    }
    cw_change_cell[change] = byte;
    if (mark_change(change))
        alert_actors_in(column, row);
    cw_list_drop(unseen, &cw_unseen_count, change);
    unseen[cw_unseen_count++] = change;
    return true;
}

/* Leaves alone a cell that was drawn as something of its own, or that the game has changed. */
void cw_open_cell(uint8_t column, uint8_t row, cw_cell type)
{
    if (cw_original_cell(column, row) != CW_CELL_SOLID ||
        cw_find_change(column, row) != cw_change_count)
        return;
    copy_change(cw_change_total++, cw_change_count);
    append(column, row, type << 1);
    cw_changes_near[CW_CHANGE_HASH(column, row)] = true;
    cw_opening_count++;
}

CW_OUT_OF_LINE static void move_origin(void)
{
    for (uint8_t i = 0; i < cw_change_count; i++) {
        cw_change_column[i] += changes_origin[CW_X];
        cw_change_row[i] += changes_origin[CW_Y];
    }
    changes_origin[CW_X] = (uint16_t)cw_origin(CW_X) >> CW_CELL_SHIFT;
    changes_origin[CW_Y] = (uint16_t)cw_origin(CW_Y) >> CW_CELL_SHIFT;
    cw_opening_count = 0;
}

void cw_start_changes(void)
{
    uint8_t hash = 0, kept = 0;
    if (CW_USES_MAZE)
        move_origin();
    do
        cw_changes_near[hash] = cw_newest_changes[hash & 0x7F] = 0;
    while (++hash);
    cw_change_count = cw_unseen_count = 0;
    for (uint8_t i = 0; i < cw_change_total; i++) {
        uint8_t cell = cw_change_cell[i];
        if (cw_cell_fleeting[cell >> 1])
            continue;
        uint16_t column = cw_change_column[i] - (CW_USES_MAZE ? changes_origin[CW_X] : 0);
        uint16_t row = cw_change_row[i] - (CW_USES_MAZE ? changes_origin[CW_Y] : 0);
        if (cw_change_map[i] == cw_map() && in_map(column << CW_CELL_SHIFT, row << CW_CELL_SHIFT)) {
            copy_change(kept, cw_change_count);
            append(column, row, cell);
            mark_change(cw_change_count - 1);
        } else {
            copy_change(kept, i);
        }
        kept++;
    }
    cw_change_total = kept;
    if (CW_USES_MAZE)
        cw_open_walls();
}

void cw_show_changes(void)
{
#if CW_USES_CELL_CHANGES
    for (uint8_t i = 0; !cw_map_is_new && i < cw_unseen_count; i++)
        cw_port_show_change(unseen[i]);
#endif
    cw_unseen_count = 0;
}
