/* Cells that act on a walker: those that it enters, and those that it bumps with its head.
 *
 * It feels with its box less a quarter of a cell all round, since the art of a coin or of spikes
 * seldom fills its cell. Only a walker that needs care can be in such a cell, and its cells are
 * read only when one of its edges has come into another.
 */
#include "engine/engine.h"

bool cw_has_felt[CW_SLOTS];
/* Low bytes of a pixel in its first and last column and row. */
static uint8_t felt_first[2][CW_SLOTS], felt_last[2][CW_SLOTS];

static int16_t feeler_low[2];
static uint8_t feeler_first[2], feeler_last[2];
static uint8_t known_first[2], known_span[2]; /* what it was in already; a span of 0 is nothing */

/* Does what the type says of itself, and then calls the game. */
CW_OUT_OF_LINE static void set_off_cell(cw_actor actor, cw_cell type, int16_t x, int16_t y)
{
    if (CW_USES_BECOMING && cw_cell_becomes[type] && !cw_set_cell(x, y, cw_cell_becomes[type]))
        return;
    if (CW_USES_SPRINGS && cw_cell_spring[type] && cw_kind_gravity[cw_kind_at(actor)])
        cw_leap(actor, cw_spring_speed[(cw_cell_spring[type] - 1) * CW_KINDS + cw_kind_at(actor)]);
    if (cw_cell_action[type])
        cw_cell_action[type](actor, x, y);
    if (CW_USES_HAZARDS && cw_cell_hazard[type] && cw_alive(actor))
        cw_harm(actor);
}

static bool was_in(uint8_t axis, uint8_t pixel)
{
    return (uint8_t)(pixel - known_first[axis]) < known_span[axis];
}

CW_OUT_OF_LINE static void feel_row(cw_actor actor, int16_t y)
{
    static uint8_t cells[CW_LONGEST_ROW]; /* the game's code may read a row of its own */
    cw_query_x = feeler_low[CW_X];
    cw_query_width = (uint8_t)(feeler_last[CW_X] - feeler_first[CW_X]) + 1;
    cw_query_y = y;
    cw_read_row();
    uint8_t length = cw_row_length;
    int16_t x = cw_row_low;
    for (uint8_t i = 0; i < length; i++)
        cells[i] = cw_row[i];
    for (uint8_t i = 0; i < length; i++, x += CW_CELL_SIZE) {
        cw_cell type = cw_type_of(cells[i]);
        if (cw_cell_is_felt[type] && !(was_in(CW_X, x) && was_in(CW_Y, y)) && cw_alive(actor))
            set_off_cell(actor, type, x, y);
    }
}

CW_OUT_OF_LINE static void feel_new_cells(cw_actor actor)
{
    for (uint8_t axis = CW_X; axis <= CW_Y; axis++) {
        known_first[axis] = felt_first[axis][actor];
        known_span[axis] = cw_has_felt[actor] ? felt_last[axis][actor] - known_first[axis] + 1 : 0;
        felt_first[axis][actor] = feeler_first[axis];
        felt_last[axis][actor] = feeler_last[axis];
    }
    cw_has_felt[actor] = true;
    bool in_new_column = !was_in(CW_X, feeler_first[CW_X]) || !was_in(CW_X, feeler_last[CW_X]);
    uint8_t rows = (uint8_t)(feeler_last[CW_Y] - feeler_first[CW_Y]) >> CW_CELL_SHIFT;
    int16_t y = feeler_low[CW_Y];
    do {
        if (in_new_column || !was_in(CW_Y, y))
            feel_row(actor, y);
        y += CW_CELL_SIZE;
    } while (rows--);
}

/* Gives whether either end is in another cell than before. */
CW_INLINE bool place_feeler(cw_actor actor, cw_axis axis, uint8_t index)
{
    uint8_t size = CW_BYTE_AT(actor, axis.size);
    uint8_t inset = size > CW_CELL_SIZE / 2 ? CW_CELL_SIZE / 4 : 0;
    int16_t start = cw_word_at(actor, axis.pixel);
    feeler_low[index] = (start + inset) & -CW_CELL_SIZE;
    feeler_first[index] = feeler_low[index];
    feeler_last[index] = (uint8_t)(start + size - 1 - inset) & -CW_CELL_SIZE;
    return feeler_first[index] != felt_first[index][actor] ||
           feeler_last[index] != felt_last[index][actor];
}

void cw_feel_cells(cw_actor actor)
{
    if (!(CW_BYTE(actor, FLAGS) & CW_IS_CAREFUL) || cw_is_aloft(actor)) {
        cw_has_felt[actor] = false;
        return;
    }
    bool has_moved = place_feeler(actor, CW_X_AXIS, CW_X);
    if (place_feeler(actor, CW_Y_AXIS, CW_Y) || has_moved || !cw_has_felt[actor])
        feel_new_cells(actor);
}

/* The cell over the middle of its head, or if that is open, over one of its corners. */
void cw_bump_cell(cw_actor actor)
{
    int16_t y = cw_y(actor) - 1, x = cw_centre_x(actor);
    for (uint8_t tried = 0; tried < 3 && y >= 0; tried++) {
        uint8_t cell = (uint16_t)x < cw_map_width && (uint16_t)y < cw_map_height
                           ? cw_cell_byte(x >> CW_CELL_SHIFT, y >> CW_CELL_SHIFT)
                           : 0;
        if (cell & CW_CELL_SOLID) {
            set_off_cell(actor, cw_type_of(cell), x & -CW_CELL_SIZE, y & -CW_CELL_SIZE);
            return;
        }
        x = cw_x(actor) + (tried ? cw_reach(actor, CW_X_AXIS) - 1 : 0);
    }
}
