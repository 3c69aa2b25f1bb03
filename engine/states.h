/* What the rest of the engine asks about an actor that may be hurt, attacking or in the air. */
#pragma once

CW_INLINE bool cw_is_in_control(cw_actor actor)
{
    return actor != CW_NOBODY;
}

CW_INLINE bool cw_may_cross(cw_actor actor)
{
    return cw_is_in_control(actor);
}

CW_INLINE bool cw_is_aloft(cw_actor actor)
{
#if CW_USES_LIFT
    return CW_BYTE(actor, LIFT);
#else
    (void)actor;
    return false;
#endif
}

CW_INLINE bool cw_share_a_height(cw_actor a, cw_actor b)
{
    return cw_is_aloft(a) == cw_is_aloft(b);
}
