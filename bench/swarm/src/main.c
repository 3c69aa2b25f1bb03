#include "game.h"

#define ARENA 256
#define BALL 16

static cw_speed either_way(void)
{
    return cw_random_below(2) ? CW_PX(1) : -CW_PX(1);
}

void start(void)
{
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
