#include "tests/support/rules.h"

enum { CAPACITY = 12 };

static cw_actor drop_acorn(int16_t offset)
{
    return cw_spawn(KIND_ACORN, cw_x(cw_player) + offset, cw_y(cw_player));
}

RULE(the_slot_released_last_is_the_next_one_used)
{
    cw_actor acorns[6];
    for (uint8_t i = 0; i < 6; i++)
        acorns[i] = drop_acorn(i);
    cw_remove(acorns[1]);
    wait(1);
    cw_remove(acorns[4]);
    cw_remove(acorns[2]);
    wait(1);
    CHECK_EQUAL(drop_acorn(0), acorns[2]);
    CHECK_EQUAL(drop_acorn(0), acorns[4]);
    CHECK_EQUAL(drop_acorn(0), acorns[1]);
}

RULE(spawning_into_a_full_pool_gives_nobody_and_harms_nothing)
{
    static uint8_t before[CW_SLOTS * CW_SLOT_STEP];
    cw_actor last = CW_NOBODY;
    for (uint8_t i = 1; i < CAPACITY; i++)
        CHECK_THAT(last = drop_acorn(i), !=, CW_NOBODY);
    for (uint16_t i = 0; i < sizeof before; i++)
        before[i] = cw_actor_bytes[i];

    cw_seed(1);
    CHECK_EQUAL(cw_spawn(KIND_RED, 300, 300), CW_NOBODY);
    CHECK_EQUAL(cw_random(), 270369);
    for (uint16_t i = 0; i < sizeof before; i++)
        CHECK_EQUAL(cw_actor_bytes[i], before[i]);

    cw_keep(KIND_RED, 2);
    wait(20);
    CHECK_EQUAL(cw_count(KIND_RED), 0);
    CHECK_EQUAL(cw_count(KIND_ACORN), CAPACITY - 1);
    cw_keep(KIND_RED, 0);
    cw_remove(last);
    wait(1);
    CHECK_EQUAL(cw_spawn(KIND_RED, 300, 300), last);
}
