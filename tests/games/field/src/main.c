#include "game.h"

static void count_a_second(void)
{
    vars.seconds++;
}

void start(void)
{
    cw_every(60, count_a_second);
}

void bump(cw_actor ball, cw_actor player)
{
    (void)player;
    vars.bumps++;
    cw_set_velocity(ball, -cw_vx(ball), -cw_vy(ball));
}

void collect(cw_actor coin, cw_actor player)
{
    (void)player;
    vars.coins++;
    cw_remove(coin);
}
