/* Sliding down a wall that the walker presses against, and jumping off one that it touches. */
#include "engine/engine.h"

void cw_slide_on_wall(void)
{
    cw_kind kind = cw_strider.kind;
    if (!cw_kind_wall_push[kind] || cw_strider.vy < 0 ||
        !(cw_strider.walls & cw_strider.held & CW_SIDEWAYS))
        return;
    cw_strider.gait = CW_GAIT_SLIDE;
    cw_speed most = cw_kind_wall_slide[kind] - cw_kind_gravity[kind]; /* gravity is yet to come */
    if (cw_strider.vy > most)
        cw_strider.vy = most;
}

/* A player presses away from the wall a moment before A, so one this near still counts. */
enum { WALL_REACH = 3 };

static bool has_wall_at(int16_t x)
{
    cw_actor actor = cw_strider.actor;
    return !cw_is_free(x, cw_y(actor), WALL_REACH, (cw_height(actor) + 1) >> 1);
}

bool cw_jump_off_wall(void)
{
    cw_actor actor = cw_strider.actor;
    cw_speed push = cw_kind_wall_push[cw_strider.kind];
    if (!push)
        return false;
    uint8_t side = cw_strider.walls & CW_SIDEWAYS;
    if (!side && cw_strider.pressed & CW_A)
        side = has_wall_at(cw_x(actor) - WALL_REACH)        ? CW_LEFT
               : has_wall_at(cw_x(actor) + cw_width(actor)) ? CW_RIGHT
                                                            : 0;
    if (!side)
        return false;
    cw_strider.vx = side & CW_LEFT ? push : -push;
    cw_steer(actor, cw_strider.vx, 0);
    cw_face(actor, side ^ CW_SIDEWAYS);
    cw_take_off(cw_kind_jump_speed[cw_strider.kind]);
    CW_STRIDE(LOCK) = cw_kind_wall_ticks[cw_strider.kind];
    return true;
}
