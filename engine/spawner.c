/* Keeps a number of some kinds awake, by bringing more in over the edges of the stage. */
#include "engine/engine.h"

#define SPAWNERS 4
#define MISSES_A_TICK 2 /* for each spawner: a try costs a Z80 a tenth of its frame */

CW_SHARED_IF(CW_USES_SPAWNERS) uint8_t cw_spawner_count, cw_spawner_kind[SPAWNERS], cw_spawner_keeps[SPAWNERS];

bool cw_keep(cw_kind kind, uint8_t count)
{
    CW_CHECK(kind < CW_KINDS, "there is no such kind", kind);
    uint8_t spawner = 0;
    while (spawner < cw_spawner_count && cw_spawner_kind[spawner] != kind)
        spawner++;
    if (spawner == SPAWNERS)
        return false;
    if (spawner == cw_spawner_count)
        cw_spawner_count++;
    cw_spawner_kind[spawner] = kind;
    cw_spawner_keeps[spawner] = count;
    return true;
}

/* Just on the stage at one end of an axis, or as near to that as the bounds allow. */
CW_OUT_OF_LINE static int16_t edge(uint8_t axis, bool far_end, cw_kind kind)
{
    uint8_t before = axis == CW_X ? cw_kind_left[kind] : cw_kind_above[kind];
    uint8_t after = axis == CW_X ? cw_kind_right[kind] : cw_kind_below[kind];
    uint8_t size = axis == CW_X ? cw_kind_width[kind] : cw_kind_height[kind];
    int16_t at = cw_stage[axis] + (far_end ? cw_stage_size[axis] - 1 + before : -after);
    return cw_clamp(at, cw_bounds_low[axis], cw_bounds_end[axis] - size);
}

uint8_t cw_entry_side;

CW_OUT_OF_LINE static bool try_to_spawn(cw_kind kind)
{
    static const uint8_t SIDES[4] = {CW_LEFT, CW_UP, CW_RIGHT, CW_DOWN};
    static int16_t at[2];
    uint8_t width = cw_kind_width[kind], height = cw_kind_height[kind];
    uint8_t side = (uint8_t)cw_random() & 3, axis = side & 1, along = axis ^ 1;
    at[axis] = edge(axis, side & 2, kind);
    at[along] =
        cw_stage[along] + cw_random_below(cw_stage_size[along] - (axis ? width : height) + 1);
    if (!cw_is_free(at[CW_X], at[CW_Y], width, height))
        return false;
    cw_entry_side = SIDES[side];
    cw_actor actor = cw_spawn(kind, at[CW_X], at[CW_Y]);
    cw_entry_side = 0;
    return cw_alive(actor);
}

void cw_run_spawners(void)
{
    for (uint8_t spawner = 0; spawner < cw_spawner_count; spawner++) {
        cw_kind kind = cw_spawner_kind[spawner];
        uint8_t misses = 0;
        while (cw_counts[kind] < cw_spawner_keeps[spawner] && misses < MISSES_A_TICK)
            misses += !try_to_spawn(kind);
    }
}
