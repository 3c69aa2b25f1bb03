/* The engine's search for contacts, against testing all pairs. */
#include "tests/support/rules.h"

static uint8_t calls[CW_SLOTS][CW_SLOTS];

void note_pair(cw_actor actor, cw_actor other)
{
    calls[actor][other]++;
}

/* As game.yaml has them. */
static bool has_rule(cw_kind kind, cw_kind other)
{
    switch (kind) {
    case KIND_A:
        return other == KIND_A || other == KIND_B;
    case KIND_C:
        return other == KIND_C || other == KIND_D;
    case KIND_D:
        return other == KIND_E;
    case KIND_G:
        return other == KIND_G || other == KIND_A;
    default:
        return kind >= KIND_E && other == kind;
    }
}

static bool share_a_pixel(cw_actor a, cw_actor b)
{
    return cw_x(a) < cw_x(b) + cw_width(b) && cw_x(b) < cw_x(a) + cw_width(a) &&
           cw_y(a) < cw_y(b) + cw_height(b) && cw_y(b) < cw_y(a) + cw_height(a);
}

RULE(contacts_are_exactly_those_of_testing_all_pairs)
{
    uint32_t found = 0;
    CHECK(CW_USES_SHARED_GROUPS);
    for (uint16_t round = 0; round < 300; round++) {
        while (cw_spawn(pick(KIND_A, KIND_H), pick(0, 100), pick(0, 100)) != CW_NOBODY)
            continue;
        wait(1);
        for (cw_actor a = CW_SPRITES; a < CW_SLOTS; a++) {
            for (cw_actor b = CW_SPRITES; b < CW_SLOTS; b++) {
                CHECK_EQUAL(calls[a][b], a != b && has_rule(cw_kind_of(a), cw_kind_of(b)) &&
                                             share_a_pixel(a, b));
                found += calls[a][b];
                calls[a][b] = 0;
            }
        }
        for (cw_actor a = CW_SPRITES; a < CW_SLOTS; a++)
            if (a != cw_player && pick(0, 1))
                cw_remove(a);
        cw_release_removed();
    }
    CHECK_THAT(found, >, 2000);
}
