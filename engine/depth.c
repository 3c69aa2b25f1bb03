/* The drawing order, with what stands lower on the map in front. It is no part of the state.
 *
 * Actors seldom pass each other, so a few steps of a bubble sort in each frame keep up with them.
 * The same steps notice when a scan line is crowded, and then actors take turns instead.
 */
#include "engine/engine.h"

#define STEPS_A_FRAME 3
#define UNSEEN INT16_MIN

CW_SHARED_IF(CW_USES_DEPTH) uint8_t cw_order[CW_SLOTS], cw_in_order;
static uint8_t ordered, cursor;
static bool crowded;

CW_OUT_OF_LINE static int16_t depth_of(uint8_t slot)
{
    return CW_BYTE(slot, FLAGS) ? CW_WORD(slot, Y) + CW_BYTE(slot, HEIGHT) : UNSEEN;
}

static void sort_a_pair(void)
{
    if (++cursor >= ordered) {
        cw_in_order = !crowded;
        crowded = false;
        cursor = 0;
        return;
    }
    uint8_t front = cw_order[cursor - 1], back = cw_order[cursor];
    int16_t depth = depth_of(back);
    if (depth > depth_of(front)) {
        cw_order[cursor - 1] = back;
        cw_order[cursor] = front;
    } else if (cursor >= CW_ACTORS_A_LINE && depth != UNSEEN &&
               depth_of(cw_order[cursor - CW_ACTORS_A_LINE]) < (int16_t)(depth + 16)) {
        crowded = true;
    }
}

void cw_sort_by_depth(void)
{
    for (; ordered < cw_slot_end; ordered++)
        cw_order[ordered] = ordered;
    while (ordered > cw_slot_end)
        cw_list_drop(cw_order, &ordered, ordered - 1);
    for (uint8_t i = 0; i < STEPS_A_FRAME; i++)
        sort_a_pair();
}
