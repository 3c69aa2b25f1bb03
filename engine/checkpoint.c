/* Where the player starts again, and what sends him there. */
#include "engine/engine.h"

void cw_set_checkpoint(int16_t x, int16_t y)
{
    cw_arrival.map = cw_map();
    cw_arrival.at[CW_X] = x + cw_origin(CW_X);
    cw_arrival.at[CW_Y] = y + cw_origin(CW_Y);
}

void cw_reach_checkpoint(cw_actor checkpoint, cw_actor player)
{
    int16_t x = cw_centre_x(checkpoint) - (cw_width(player) >> 1);
    int16_t y = cw_y(checkpoint) + cw_height(checkpoint) - cw_height(player);
    bool fits = cw_is_free(x, y, cw_width(player), cw_height(player));
    if (cw_destination == CW_NOWHERE)
        cw_set_checkpoint(fits ? x : cw_x(player), fits ? y : cw_y(player));
}

void cw_harm(cw_actor actor)
{
    cw_actor_action on_hazard = cw_kind_on_hazard[cw_kind_at(actor)];
    if (on_hazard)
        on_hazard(actor);
    else if (actor == cw_player)
        cw_go_again();
    else
        cw_remove(actor);
}
