/* The engine moves and draws everything. It calls these functions when game.yaml says to. */
#include "game.h"

void eat(cw_actor player, cw_actor carrot)
{
    (void)player;
    vars.carrots++;
    cw_sfx(SFX_CRUNCH);
    cw_spawn(SPRITE_SPARKLE, cw_x(carrot), cw_y(carrot));
    cw_remove(carrot);
}

void start_again(cw_actor player, cw_actor slime)
{
    (void)player;
    (void)slime;
    cw_sfx(SFX_OUCH);
    cw_go(cw_map());
}
