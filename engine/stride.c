/* A walker with gravity: its abilities in their order, and running along the ground. */
#include "engine/engine.h"

cw_strider_state cw_strider;
CW_SHARED_IF(CW_USES_STRIDES) uint8_t cw_strides[CW_STRIDE_COUNT][CW_SLOTS];

void cw_start_stride(cw_actor actor)
{
    for (uint8_t i = 0; i < CW_STRIDE_COUNT; i++)
        cw_strides[i][actor] = 0;
}

/* Takes a speed, which is negative if it is going the other way, a step toward `top`. Turning round
 * has the brakes and the legs together. */
CW_OUT_OF_LINE static cw_speed accelerated(cw_speed speed, uint16_t top)
{
    uint8_t kind = cw_strider.kind;
    bool stands = cw_strider_stands();
    uint16_t brake = stands ? cw_kind_brake[kind] : cw_kind_air_brake[kind];
    if (speed >= 0 && (uint16_t)speed >= top)
        return (uint16_t)(speed - top) > brake ? speed - brake : top;
    if (speed < 0)
        speed += brake;
    speed += stands ? cw_kind_gain[kind] : cw_kind_air_gain[kind];
    return speed >= 0 && (uint16_t)speed > top ? top : speed;
}

CW_OUT_OF_LINE static void run_along(void)
{
    uint8_t kind = cw_strider.kind, direction = cw_strider.held & CW_SIDEWAYS;
    cw_speed speed = direction ? cw_kind_walk_speed[kind] : 0;
    if (direction)
        cw_strider.gait = ANIMATION_WALK;
    if (CW_USES_RUNNING && direction && cw_strider.held & CW_B && cw_kind_run_speed[kind]) {
        speed = cw_kind_run_speed[kind];
        cw_strider.gait = CW_GAIT_RUN;
    }
    if (direction && direction != cw_facings[cw_strider.actor])
        cw_face(cw_strider.actor, direction);

    bool leftward = direction ? direction == CW_LEFT : cw_strider.vx < 0;
    cw_speed pace = leftward ? -cw_strider.vx : cw_strider.vx;
    if (CW_USES_ACCELERATION && pace != speed && cw_kind_gain[kind])
        speed = accelerated(pace, speed);
    if (leftward)
        speed = -speed;
#if CW_USES_EASING
    if (CW_BYTE(cw_strider.actor, FLAGS) & CW_IS_EASED) {
        CW_SET_WORD(cw_strider.actor, GOAL_VX, speed);
        return;
    }
#endif
    cw_strider.vx = speed;
}

static void use_abilities(void)
{
    if (CW_USES_CLIMBING && cw_climb())
        return;
    if (CW_USES_DASHING && cw_dash())
        return;
    if (CW_USES_WALL_JUMPS && CW_STRIDE(LOCK))
        CW_STRIDE(LOCK)--;
    else
        run_along();
    if (CW_USES_JUMPING)
        cw_jump();
    if (cw_strider_stands())
        return;
    cw_strider.gait = cw_strider.vy < 0 ? ANIMATION_JUMP : ANIMATION_FALL;
    if (CW_USES_WALL_JUMPS)
        cw_slide_on_wall();
}

void cw_stride(cw_actor actor)
{
    if (!cw_is_in_control(actor)) {
        if (cw_is_climbing(actor))
            cw_let_go(actor);
        return;
    }
    const cw_pad *pad = &cw_pads[CW_USES_SECOND_PAD ? cw_kind_pad[cw_kind_at(actor)] : 0];
    cw_strider.actor = actor;
    cw_strider.kind = cw_kind_at(actor);
    cw_strider.walls = CW_BYTE(actor, WALLS);
    cw_strider.vx = CW_WORD(actor, VX);
    cw_strider.vy = CW_WORD(actor, VY);
    cw_strider.held = pad->held;
    cw_strider.pressed = pad->pressed;
    cw_strider.gait = ANIMATION_IDLE;
    use_abilities();
    CW_SET_WORD(actor, VX, cw_strider.vx);
    CW_SET_WORD(actor, VY, cw_strider.vy);
    if (cw_strider.gait != cw_animations[actor])
        cw_play_gait(actor, cw_strider.gait);
    if (CW_USES_ON_JUMP && cw_strider.has_jumped) {
        cw_strider.has_jumped = false;
        if (cw_kind_on_jump[cw_strider.kind])
            cw_kind_on_jump[cw_strider.kind](actor);
    }
}
