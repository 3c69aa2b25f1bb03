/* Tests that run inside a game, with the real engine, on the desktop.
 *
 * Each folder of tests/rules/ is a small game whose C holds rules. tests/rules_test.c builds it,
 * and runs each rule on a fresh start:
 *
 *     RULE(walking_right_moves_right)
 *     {
 *         int16_t x = cw_x(cw_player);
 *         hold(CW_RIGHT, 10);
 *         CHECK_EQUAL(cw_x(cw_player), x + 10);
 *     }
 *
 * `build/rules_test -r /FOLDER` runs one game's.
 */
#pragma once

#include "engine/engine.h"

/* The host replaces this. It does not return. */
__attribute__((weak)) void (*rule_failed)(const char *file, int line, const char *check,
                                          int32_t got, int32_t wanted);

extern uint8_t cw_desktop_pads[2];

#define RULE(name) void rule_##name(void)

#define CHECK_THAT(got, relation, wanted)                                                   \
    do {                                                                                    \
        int32_t left_ = (int32_t)(got), right_ = (int32_t)(wanted);                         \
        if (!(left_ relation right_))                                                       \
            rule_failed(__FILE__, __LINE__, #got " " #relation " " #wanted, left_, right_); \
    } while (0)
#define CHECK_EQUAL(got, wanted) CHECK_THAT(got, ==, wanted)
#define CHECK(condition) CHECK_THAT(!!(condition), ==, 1)

/* Runs ticks with these buttons held, and draws nothing. */
static inline void hold(uint8_t buttons, uint16_t ticks)
{
    cw_desktop_pads[0] = buttons;
    while (ticks--)
        cw_tick();
}

static inline void wait(uint16_t ticks)
{
    hold(0, ticks);
}

/* One tick down and one up. */
static inline void tap(uint8_t buttons)
{
    hold(buttons, 1);
    wait(1);
}

/* Positions in 256ths of a pixel. */
static inline int32_t exact_x(cw_actor actor)
{
    return cw_x(actor) * 256 + CW_BYTE(actor, X_FRACTION);
}

static inline int32_t exact_y(cw_actor actor)
{
    return cw_y(actor) * 256 + CW_BYTE(actor, Y_FRACTION);
}

/* Seeded numbers for a test, from `low` to `high`, which leave the game's own alone. */
static inline int32_t pick(int32_t low, int32_t high)
{
    static uint32_t state = 12345;
    state = state * 1664525U + 1013904223U;
    return low + (int32_t)((state >> 8) % (uint32_t)(high - low + 1));
}
