#include "tests/support/rules.h"

RULE(random_numbers_are_xorshift_by_13_17_and_5)
{
    static const uint32_t STATES[] = {270369, 67634689, 2647435461, 307599695, 2398689233};
    cw_seed(1);
    for (uint8_t i = 0; i < 5; i++)
        CHECK_EQUAL(cw_random(), STATES[i]);

    cw_seed(0xFFFFFFFF);
    for (uint32_t i = 0, state = 0xFFFFFFFF; i < 10000; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        CHECK_EQUAL(cw_random(), state);
    }
}

RULE(seed_0_does_not_stall)
{
    cw_seed(0);
    uint32_t first = cw_random();
    for (uint16_t i = 0; i < 1000; i++)
        CHECK_THAT(cw_random(), !=, first);
}

RULE(the_seed_can_be_the_tick_on_which_start_is_pressed)
{
    for (uint16_t delay = 1; delay < 400; delay += 37) {
        cw_go(MAP_TITLE);
        wait(delay);
        uint16_t tick = cw_ticks();
        tap(CW_START);
        CHECK_EQUAL(cw_map(), MAP_FIELD);
        uint32_t drawn = cw_random();
        cw_seed(tick);
        CHECK_EQUAL(drawn, cw_random());
    }
}

/* A remainder of 8 or 16 bits would make some values twice as likely as others for 171 or 43,692.
 */
RULE(numbers_in_a_range_are_evenly_spread)
{
    enum { DRAWS = 90000, PARTS = 3 };
    static const uint16_t LIMITS[] = {3, 9, 171, 255, 258, 1026, 43692, 65535};
    for (uint8_t i = 0; i < sizeof LIMITS / sizeof *LIMITS; i++) {
        int32_t limit = LIMITS[i], counts[PARTS] = {0}, highest = 0;
        for (int32_t draw = 0; draw < DRAWS; draw++) {
            int32_t value = cw_random_below(limit);
            CHECK_THAT(value, <, limit);
            counts[value * PARTS / limit]++;
            highest = value > highest ? value : highest;
        }
        CHECK_THAT(highest, >=, limit - 1 - limit / 2000);
        for (uint8_t part = 0; part < PARTS; part++) {
            CHECK_THAT(counts[part], >, DRAWS / PARTS * 98 / 100);
            CHECK_THAT(counts[part], <, DRAWS / PARTS * 102 / 100);
        }
    }
    CHECK_EQUAL(cw_random_below(0), 0);
    CHECK_EQUAL(cw_random_below(1), 0);
}
