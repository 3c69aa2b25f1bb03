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
        vars.seed++;
    if (held & CW_UP)
        vars.is_small = true;
    if (held & CW_DOWN)
        vars.is_in_c = true;
    if (held & CW_START)
        cw_go(vars.is_small ? MAP_SMALL : MAP_ARENA1 + vars.seed);
}

void release(void)
{
    cw_kind kind = vars.is_in_c ? KIND_ROLLER : KIND_BALL;
    cw_seed(1 + vars.seed);
    cw_camera_look_at(ARENA / 2, ARENA / 2);
    while (cw_count(kind) < vars.count) {
        int16_t x = cw_random_below(ARENA);
        int16_t y = cw_random_below(ARENA);
        if (!cw_is_free(x, y, BALL, BALL))
            continue;
        cw_actor ball = cw_spawn(kind, x, y);
        fields.vx[ball] = either_way();
        fields.vy[ball] = either_way();
        cw_set_velocity(ball, fields.vx[ball], fields.vy[ball]);
    }
}

void roll(cw_actor roller)
{
    uint8_t walls = cw_walls(roller);
    if (walls & (CW_LEFT | CW_RIGHT))
        fields.vx[roller] = -fields.vx[roller];
    if (walls & (CW_UP | CW_DOWN))
        fields.vy[roller] = -fields.vy[roller];
    cw_set_velocity(roller, fields.vx[roller], fields.vy[roller]);
}

void touch(cw_actor ball, cw_actor player)
{
    (void)ball, (void)player;
    vars.touches++;
}
