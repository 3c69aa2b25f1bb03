/* A dash: B throws the walker level, the way it faces, once for each time that it stands. */
#include "engine/engine.h"

bool cw_dash(void)
{
    cw_kind kind = cw_strider.kind;
    cw_speed speed = cw_kind_dash_speed[kind];
    if (!speed)
        return false;
    if (cw_strider_stands())
        CW_STRIDE(BITS) &= ~CW_HAS_DASHED;
    if (!CW_STRIDE(DASH)) {
        if (!(cw_strider.pressed & CW_B) || CW_STRIDE(BITS) & CW_HAS_DASHED)
            return false;
        cw_face(cw_strider.actor, cw_strider.held & CW_SIDEWAYS);
        CW_STRIDE(DASH) = cw_kind_dash_ticks[kind] + cw_kind_dash_rest[kind];
        CW_STRIDE(BITS) = CW_HAS_DASHED;
        CW_STRIDE(COYOTE) = 0;
    }
    bool leftward = cw_facings[cw_strider.actor] & CW_LEFT;
    uint8_t left = CW_STRIDE(DASH)--;
    if (left < cw_kind_dash_rest[kind])
        return false;
    bool ends = left == cw_kind_dash_rest[kind];
    if (ends)
        speed = cw_kind_walk_speed[kind];
    cw_strider.vx = leftward ? -speed : speed;
    if (ends)
        return false;
    cw_strider.vy = cw_strider_stands() ? 0 : -cw_kind_gravity[kind];
    cw_strider.gait = CW_GAIT_DASH;
    return true;
}
