/* Layers in front of actors. Not every console can draw scenery over a sprite, so on all of them an
 * actor is left out of the picture while its centre is in a covered cell. That is no part of the
 * state: what is hidden for a picture is uncovered straight after it.
 */
#include "engine/engine.h"

#if CW_USES_FRONT
/* A far reference for each map that has such layers, by cw_map_front less 1. It leads to a bit for
 * each cell, the leftmost lowest, in rows of 1 << cw_map_front_shift bytes. */
extern const cw_far cw_fronts;

static uint8_t covered_slots[CW_SLOTS], covered_count;

void cw_cover_actors(void)
{
    static const uint8_t COLUMN_BITS[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    static cw_far cover;
    static uint8_t cover_bits;
    uint8_t number = cw_map_front[cw_map_number], shift = cw_map_front_shift[cw_map_number];
    if (!number)
        return;
    cw_read(&cover, &cw_fronts, (uint8_t)(number - 1) * sizeof cover, sizeof cover);
    for (uint8_t slot = 0; slot < cw_slot_end; slot++) {
        if ((CW_BYTE(slot, FLAGS) & (CW_IS_LIVE | CW_IS_HIDDEN)) != CW_IS_LIVE)
            continue;
        uint16_t x = CW_WORD(slot, X) + (CW_BYTE(slot, WIDTH) >> 1);
        uint16_t y = CW_WORD(slot, Y) + (CW_BYTE(slot, HEIGHT) >> 1);
        if (x >= cw_map_width || y >= cw_map_height)
            continue;
        uint16_t column = x >> CW_CELL_SHIFT, row = y >> CW_CELL_SHIFT;
        cw_read(&cover_bits, &cover, (uint16_t)(row << shift) + (column >> 3), 1);
        if (cover_bits & COLUMN_BITS[column & 7]) {
            CW_BYTE(slot, FLAGS) |= CW_IS_HIDDEN;
            covered_slots[covered_count++] = slot;
        }
    }
}

void cw_uncover_actors(void)
{
    while (covered_count) {
        uint8_t slot = covered_slots[--covered_count];
        CW_BYTE(slot, FLAGS) &= ~CW_IS_HIDDEN;
    }
}
#endif
