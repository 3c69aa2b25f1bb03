#include "game.h"

void collect(cw_actor coin, cw_actor player)
{
    (void)player;
    vars.coins += fields.worth[coin];
    cw_remove(coin);
}
