/* Ladders. A climber has no gravity, and so passes the one-way floor at a ladder's top. */
#include "engine/engine.h"

#if CW_USES_CLIMBING
static bool has_ladder_at(int16_t y)
{
    return cw_cell_ladder[cw_cell_at(cw_centre_x(cw_strider.actor), y)];
}

static int16_t pixel_under_feet(void)
{
    cw_actor actor = cw_strider.actor;
    return cw_y(actor) + cw_reach(actor, CW_Y_AXIS);
}

CW_OUT_OF_LINE static bool reaches_ladder(void)
{
    return has_ladder_at(pixel_under_feet() - 1) || has_ladder_at(cw_centre_y(cw_strider.actor));
}

void cw_let_go(cw_actor actor)
{
    cw_strides[CW_STRIDE_BITS][actor] = 0;
    CW_BYTE(actor, GRAVITY) = cw_kind_gravity[cw_kind_at(actor)];
}

CW_OUT_OF_LINE static bool grab_ladder(void)
{
    cw_actor actor = cw_strider.actor;
    if (cw_strider.held & CW_DOWN ? !cw_strider_stands() || !has_ladder_at(pixel_under_feet())
                                  : cw_strider.vy < 0 || !reaches_ladder())
        return false;
    CW_BYTE(actor, X_FRACTION) = 0;
    cw_move(actor, CW_CELL_SIZE / 2 - (cw_centre_x(actor) & (CW_CELL_SIZE - 1)), 0);
    cw_start_stride(actor);
    cw_steer(actor, 0, 0);
    CW_STRIDE(BITS) = CW_IS_CLIMBING;
    CW_BYTE(actor, GRAVITY) = 0;
    return true;
}

/* Gives false on leaving the ladder: by a jump, at its foot, or off either end. */
CW_OUT_OF_LINE static bool hold_ladder(void)
{
    cw_actor actor = cw_strider.actor;
    bool leaps = cw_strider.pressed & CW_A;
    if (!leaps && !cw_strider_stands() && (!cw_strider.vy || reaches_ladder()))
        return true;
    cw_let_go(actor);
    if (leaps)
        CW_STRIDE(COYOTE) = 2;
    else if (cw_strider.vy < 0)
        CW_BYTE(actor, WALLS) = cw_strider.walls = cw_move(actor, 0, 8);
    cw_strider.vy = 0;
    return false;
}

bool cw_climb(void)
{
    cw_speed speed = cw_kind_climb_speed[cw_strider.kind];
    uint8_t way = cw_strider.held & CW_UPRIGHT;
    if (CW_STRIDE(BITS) & CW_IS_CLIMBING ? !hold_ladder() : !way || !speed || !grab_ladder())
        return false;
    cw_strider.vx = 0;
    cw_strider.vy = !way ? 0 : way == CW_UP ? -speed : speed;
    cw_strider.gait = CW_GAIT_CLIMB;
    if (!way && CW_BYTE(cw_strider.actor, WAIT)) /* undoes the hot loop's count */
        CW_BYTE(cw_strider.actor, WAIT)++;
    return true;
}
#endif
