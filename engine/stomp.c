/* A stomp: a contact that begins with feet coming down from above the other's middle. */
#include "engine/engine.h"

int16_t cw_feet_before[CW_SLOTS]; /* of a kind that stomps: its y before this tick's move */

/* Gives whether it is one. A stomp takes the place of the pair's other rules. */
bool cw_stomp(cw_actor actor, cw_actor other)
{
    cw_kind kind = cw_kind_at(actor), other_kind = cw_kind_at(other);
    if (!cw_kind_stomps[kind] || !CW_BYTE(actor, FLAGS) || !CW_BYTE(other, FLAGS) ||
        cw_y(actor) < cw_feet_before[actor] ||
        cw_feet_before[actor] + cw_height(actor) > cw_centre_y(other))
        return false;
    for (uint8_t rule = cw_kind_stomps[kind] - 1; cw_stomp_action[rule]; rule++) {
        if (cw_stomp_other[rule] != other_kind)
            continue;
        cw_leap(actor, cw_kind_rebound[kind]);
        if (CW_USES_STRIDES) /* so that holding A gives all of it */
            cw_strides[CW_STRIDE_BITS][actor] = CW_IS_JUMPING;
        cw_stomp_action[rule](actor, other);
        return true;
    }
    return false;
}
