/* The engine moves and draws everything. It calls these functions when game.yaml says to. */
#include "game.h"

void collect(cw_actor player, cw_actor coin)
{
    (void)player;
    vars.coins++;
    cw_sfx(SFX_COIN);
    cw_spawn(SPRITE_SPARKLE, cw_x(coin), cw_y(coin));
    cw_remove(coin);
}

void sound_jump(cw_actor player)
{
    if (cw_pads[0].pressed & CW_A && cw_vy(player) < 0 && cw_grounded(player))
        cw_sfx(SFX_JUMP);
}

void start_again(void)
{
    cw_sfx(SFX_OOPS);
    cw_go(cw_map());
}

void get_hurt(cw_actor player, cw_actor snail)
{
    (void)player;
    (void)snail;
    start_again();
}
