/* What the rest of the engine asks about an actor that may be hurt, attacking or in the air. */
#pragma once

extern uint8_t cw_states[];

CW_INLINE bool cw_is_in_control(cw_actor actor)
{
    return !CW_USES_COMBAT || cw_states[actor] <= CW_HOPPING;
}

CW_INLINE bool cw_is_aloft(cw_actor actor)
{
    return CW_USES_LIFT && cw_states[actor] == CW_HOPPING;
}

/* One in the air passes over one on the ground, unless that is tall. */
CW_INLINE bool cw_share_a_height(cw_actor a, cw_actor b)
{
    return cw_is_aloft(a) == cw_is_aloft(b) || cw_kind_tall[cw_kind_at(cw_is_aloft(a) ? b : a)];
}
