/* Starts the built-in behaviours, and runs the actors that think on every tick. */
#include "engine/engine.h"

uint8_t cw_thinkers[CW_SLOTS], cw_thinker_count;

/* Sets off at -1, 0 or 1 times its speed on each axis, and never stands still. */
static void roam(cw_actor actor, cw_speed speed)
{
    static const uint8_t DIRECTIONS[9] = {
        CW_UP | CW_LEFT,   CW_UP,   CW_UP | CW_RIGHT,   CW_LEFT, CW_UP | CW_LEFT, CW_RIGHT,
        CW_DOWN | CW_LEFT, CW_DOWN, CW_DOWN | CW_RIGHT,
    };
    uint8_t direction = DIRECTIONS[cw_random_below(9)];
    if (CW_USES_SPAWNERS && direction & cw_entry_side) /* or it would leave as it came */
        direction ^= cw_entry_side & CW_SIDEWAYS ? CW_SIDEWAYS : CW_UPRIGHT;
    cw_head(actor, direction, speed);
}

void cw_set_off(cw_actor actor)
{
    cw_kind kind = cw_kind_at(actor);
    if (CW_USES_VELOCITY && (cw_kind_vx[kind] | cw_kind_vy[kind])) {
        cw_set_velocity(actor, cw_kind_vx[kind], cw_kind_vy[kind]);
        cw_steer(actor, cw_kind_vx[kind], cw_kind_vy[kind]);
        cw_face(actor, cw_direction_of(cw_kind_vx[kind], cw_kind_vy[kind]));
        cw_play_gait(actor, ANIMATION_WALK);
    }
    if (CW_USES_ROAMING && cw_kind_roam_speed[kind])
        roam(actor, cw_kind_roam_speed[kind]);
}

void cw_start_behaviour(cw_actor actor)
{
    cw_kind kind = cw_kind_at(actor);
    cw_set_off(actor);
    if (CW_USES_STRIDES && cw_kind_walk_speed[kind])
        cw_start_stride(actor);
    if (CW_USES_STOMPING)
        cw_feet_before[actor] = CW_FAR_AWAY;
    if (CW_USES_PLATFORMS)
        cw_join_platforms(actor);
    if (CW_USES_STEERING)
        cw_start_steering(actor);
    if (CW_USES_LIFETIMES && cw_kind_lifetime[kind] &&
        !cw_actor_after(actor, cw_kind_lifetime[kind], cw_remove))
        cw_remove(actor);
}

void cw_think(void)
{
    for (uint8_t i = 0, count = cw_thinker_count; i < count; i++) {
        cw_actor actor = cw_thinkers[i];
        cw_kind kind = cw_kind_at(actor);
        if (!CW_BYTE(actor, FLAGS))
            continue;
        if (CW_USES_WALKING && cw_kind_walk_speed[kind])
            cw_walk(actor);
        if (CW_USES_KIND_ON_TICK && cw_kind_on_tick[kind])
            cw_kind_on_tick[kind](actor);
        if (CW_USES_LEDGES && cw_kind_minds_ledges[kind])
            cw_mind_ledges(actor);
        if (CW_USES_STOMPING && cw_kind_stomps[kind])
            cw_feet_before[actor] = CW_WORD(actor, Y);
    }
}
