#include "tests/support/rules.h"

static uint32_t order;

static void first(void)
{
    order = order * 10 + 1;
}

static void second(void)
{
    order = order * 10 + 2;
}

static void third(cw_actor actor)
{
    order = order * 10 + (cw_kind_of(actor) == KIND_GEM ? 3 : 9);
}

static void stop_itself_and_second(void)
{
    order = order * 10 + 4;
    cw_cancel(stop_itself_and_second);
    cw_cancel(second);
}

RULE(timers_run_on_their_tick_in_the_order_set)
{
    cw_after(100, second);
    cw_actor_after(cw_first(KIND_GEM), 100, third);
    cw_every(50, first);
    cw_after(132, second);
    wait(49);
    CHECK_EQUAL(order, 0);
    wait(50);
    CHECK_EQUAL(order, 1);
    wait(1);
    CHECK_EQUAL(order, 1231);
    wait(100);
    CHECK_EQUAL(order, 1231211);
}

RULE(timers_can_be_cancelled_even_on_their_tick)
{
    cw_every(5, stop_itself_and_second);
    cw_every(5, second);
    cw_actor_every(cw_first(KIND_GEM), 5, third);
    wait(10);
    cw_actor_cancel(cw_first(KIND_GEM), third);
    wait(50);
    CHECK_EQUAL(order, 433);
}

RULE(timers_end_with_their_actor_and_their_map)
{
    cw_actor gem = cw_first(KIND_GEM);
    cw_actor_every(gem, 5, third);
    cw_remove(gem);
    wait(1);
    CHECK_EQUAL(cw_spawn(KIND_ROCK, 50, 50), gem);
    wait(20);
    cw_after(5, first);
    cw_go(MAP_HOUSE);
    wait(20);
    CHECK_EQUAL(order, 0);
}

RULE(a_timer_beyond_the_capacity_is_refused)
{
    for (uint8_t i = 0; i < 6; i++)
        CHECK(cw_after(1, first));
    CHECK(!cw_after(1, second));
    wait(1);
    CHECK_EQUAL(order, 111111);
    CHECK(cw_after(1, second));
}
