/* The twin of cw_move_actors.
 *
 * A box covers [x, x + width) with its fraction, so a box that is not on a whole pixel touches
 * width + 1 of them. A box flush with a wall is on a whole pixel, and the least move toward the
 * wall meets it again. No speed exceeds a cell, so an edge crosses at most one grid line.
 */
#include "engine/hot.h"

#include "engine/axis.h"

/* A quarter of the way, rounded away from zero: it arrives exactly, and alike in both directions.
 */
static int16_t eased(int16_t velocity, int16_t goal)
{
    int16_t gap = goal - velocity;
    return velocity + (int16_t)((gap > 0 ? (int16_t)(gap + 3) : gap) >> 2);
}

static void animate(uint8_t slot)
{
    if (!CW_BYTE(slot, WAIT) || --CW_BYTE(slot, WAIT))
        return;
    uint16_t pose = cw_pose_next[(uint16_t)CW_WORD(slot, POSE)];
    CW_SET_WORD(slot, POSE, pose);
    CW_BYTE(slot, WAIT) = cw_pose_ticks[pose];
}

static void accelerate(uint8_t slot, uint8_t flags)
{
#if CW_USES_EASING
    if (flags & CW_IS_EASED) {
        CW_SET_WORD(slot, VX, eased(CW_WORD(slot, VX), CW_WORD(slot, GOAL_VX)));
        if (!cw_falls(slot))
            CW_SET_WORD(slot, VY, eased(CW_WORD(slot, VY), CW_WORD(slot, GOAL_VY)));
    }
#else
    (void)eased, (void)flags, (void)slot;
#endif
#if CW_USES_GRAVITY
    if (cw_falls(slot)) {
        int16_t vy = CW_WORD(slot, VY) + CW_BYTE(slot, GRAVITY), fall = CW_WORD(slot, FALL);
        CW_SET_WORD(slot, VY, vy > fall ? fall : vy);
    }
#endif
}

/* Gives 0, having changed nothing, if the box would enter a cell that needs care. */
CW_INLINE uint8_t move_along(uint8_t slot, uint8_t flags, cw_axis axis)
{
    int16_t velocity = cw_word_at(slot, axis.velocity);
    if (!velocity)
        return 1;
    uint8_t size = CW_BYTE_AT(slot, axis.size);
    cw_spot from = cw_spot_of(slot, axis), to = cw_spot_plus(from, velocity);
    int16_t old_edge = velocity > 0 ? cw_last_pixel(from, size) : from.pixel;
    int16_t new_edge = velocity > 0 ? cw_last_pixel(to, size) : to.pixel;

    if (!(flags & CW_IS_GHOST) && (old_edge ^ new_edge) & CW_CELL_SIZE) {
        cw_query_line(slot, axis, new_edge);
        uint8_t cells = cw_cells_under_twin();
        if (cells & CW_CELL_SOLID) {
            int16_t line = new_edge & -CW_CELL_SIZE;
            to.pixel = velocity > 0 ? line - size : line + CW_CELL_SIZE;
            to.fraction = 0;
            cw_meet_wall(slot, axis, velocity);
        } else if (cells & CW_CARE_BITS) {
            return 0;
        }
    }
    cw_set_spot(slot, axis, to);
    return 1;
}

static void move(uint8_t slot, uint8_t flags)
{
    uint8_t note = CW_BYTE(slot, WALLS);
    CW_BYTE(slot, WALLS) = 0;
    accelerate(slot, flags);

    if (flags & CW_IS_CAREFUL || !move_along(slot, flags, CW_Y_AXIS))
        note |= CW_NOTE_Y_TO_DO | CW_NOTE_X_TO_DO;
    else if (!move_along(slot, flags, CW_X_AXIS))
        note |= CW_NOTE_X_TO_DO;
    else if (!(flags & CW_IS_WATCHED && CW_BYTE(slot, WALLS) & ~note))
        return;
    cw_notes[cw_listed_count] = note;
    cw_listed[cw_listed_count++] = slot;
}

void cw_move_actors_twin(void)
{
    cw_listed_count = 0;
    for (uint8_t slot = 0; slot < cw_slot_end; slot++) {
        uint8_t flags = CW_BYTE(slot, FLAGS);
        if (!(flags & CW_IS_LIVE))
            continue;
        animate(slot);
        if (flags & CW_IS_MOVING)
            move(slot, flags);
    }
}
