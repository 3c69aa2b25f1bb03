#include "game.h"

#define ARENA 256
#define BALL 16

static cw_speed either_way(void)
{
    return cw_random_below(2) ? CW_PX(1) : -CW_PX(1);
}

void choose(void)
{
    uint8_t held = cw_pads[0].held;
    if (held & CW_A)
        vars.count++;
    if (held & CW_B)
        vars.arena++;
    if (held & CW_START)
        cw_go(MAP_ARENA1 + vars.arena);
}

void release(void)
{
    cw_seed(1 + vars.arena);
    cw_camera_look_at(ARENA / 2, ARENA / 2);
    while (cw_count(KIND_BALL) < vars.count) {
        int16_t x = cw_random_below(ARENA);
        int16_t y = cw_random_below(ARENA);
        if (!cw_is_free(x, y, BALL, BALL))
            continue;
        cw_speed vx = either_way();
        cw_speed vy = either_way();
        cw_set_velocity(cw_spawn(KIND_BALL, x, y), vx, vy);
    }
}

void touch(cw_actor ball, cw_actor player)
{
    (void)ball, (void)player;
    vars.touches++;
}
