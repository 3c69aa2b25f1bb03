; Moves the actors (engine/hot.h). An axis is moved first and questioned after: walls.s mends the
; move if its edge turns out to have crossed into something.

        .include "msx.inc"

USUAL           = CW_IS_LIVE | CW_IS_MOVING
UNUSUAL         = CW_IS_CAREFUL * CW_USES_CARE | CW_IS_EASED * CW_USES_EASING

        .area _CODE

; Adds the velocity at HL to the position, but for its high byte. Out: HL = the position's low byte,
; A = that byte, D = the velocity's high byte, carry = the sum's, and NZ if it is going backward.
        .macro add_velocity
        ld a, (hl)
        inc l
        ld d, (hl)
        inc l
        add a, (hl)
        ld (hl), a
        inc l
        ld a, (hl)
        adc a, d
        ld (hl), a
        bit 7, d
        .endm

; These go on from there, and leave HL at the size. Each calls walls.s if the leading edge is so near
; past a grid line that it may have crossed it.
        .macro end_forward maybe_crossed
        inc hl
        call c, carry
        inc l
        add a, (hl)
        and a, #CELL - 1
        inc d
        cp a, d
        call c, maybe_crossed
        .endm

        .macro end_backward maybe_crossed
        inc l
        inc l
        or a, #-CELL
        cp a, d
        call nc, maybe_crossed
        .endm

        .macro end_actor
        ld de, #CW_SLOT_STEP + CW_AT_FLAGS - CW_AT_WIDTH
        add hl, de
        djnz move_actor
        .endm

        .macro fall_if_heavy
        .if CW_USES_GRAVITY
        set 4, l
        ld a, (hl)
        res 4, l
        or a, a
        call nz, fall
        .endif
        .endm

; Twin: cw_move_actors_twin. Changes all but IX.
; About 410 cycles for an actor that has ever moved, and 150 for another; then 900 more for each grid
; line crossed, 400 for a wall, 120 to 250 for a new pose, 150 for gravity and 300 to 550 for easing.
;
; Throughout: B = the slots left, C = the actor's WALLS from before.
_cw_move_actors::
        xor a, a
        ld (_cw_listed_count), a
        ld a, (_cw_slot_end)
        or a, a
        ret z
        ld b, a
        ld a, (_cw_bank)
        push af
        ld hl, #_cw_actor_bytes + CW_AT_FLAGS

move_actor:
        ld a, (hl)
        .if UNUSUAL
        and a, #USUAL | UNUSUAL
        cp a, #USUAL
        jp nz, unusual
        .else
        cp a, #USUAL
        jp c, unusual
        .endif
        inc l
        xor a, a
        cp a, (hl)
        jr z, 1$
        dec (hl)
        call z, next_pose
1$:     inc l
        ld c, (hl)
        ld (hl), a
        fall_if_heavy
accelerated:
        inc l
        add_velocity
        jr nz, going_up
        end_forward cw_msx_maybe_down
y_moved:
        inc l
        add_velocity
        jr nz, going_left
        end_forward cw_msx_maybe_right
        end_actor
        jr all_moved

going_up:
        end_backward cw_msx_maybe_up
        jp y_moved

going_left:
        end_backward cw_msx_maybe_left
        end_actor
all_moved:
        pop af
        show_bank
        ret

carry:  inc (hl)
        ret

; It is free, still, eased or careful.
unusual:
        ld c, (hl)
        inc l
        bit 7, c                ; CW_IS_LIVE
        jr z, cw_msx_next_actor
        xor a, a
        cp a, (hl)
        jr z, 1$
        dec (hl)
        call z, next_pose
1$:
        .if UNUSUAL
        bit 6, c                ; CW_IS_MOVING
        jr z, cw_msx_next_actor
        inc l
        .if CW_USES_EASING
        bit 4, c                ; CW_IS_EASED
        call nz, ease_actor
        .endif
        fall_if_heavy
        bit 3, c                ; CW_IS_CAREFUL
        ld c, (hl)
        ld (hl), #0
        jp z, accelerated
        ld a, #CW_NOTE_Y_TO_DO | CW_NOTE_X_TO_DO
        call cw_msx_list_actor
        .endif
; In: HL = any field of the actor that is finished with.
cw_msx_next_actor::
        ld a, l
        or a, #CW_SLOT_STEP - 1
        ld l, a
        inc hl
        set 1, l                ; FLAGS
        dec b
        jp nz, move_actor
        jr all_moved

; In: HL = WAIT. Out: A = 0. Keeps BC and HL.
next_pose:
        .ifle CW_POSES - CW_MSX_FEW_POSES
        dec l
        res 1, l
        ld e, (hl)
        ld d, #>_cw_msx_steps
        ld a, (de)
        ld (hl), a
        inc l
        set 1, l
        set 7, e
        ld a, (de)
        ld (hl), a
        .else
        ld a, (_cw_msx_steps + 2)
        show_bank
        res 1, l
        ld d, (hl)
        dec l
        ld e, (hl)
        push hl
        ld hl, (_cw_msx_steps)
        add hl, de
        add hl, de
        add hl, de
        pop de
        ldi
        ldi
        inc bc
        inc bc
        ld a, (hl)
        ex de, hl
        inc l
        ld (hl), a
        .endif
        xor a, a
        ret

        .if CW_USES_GRAVITY
; In: HL = WALLS, A = GRAVITY. Keeps BC and HL.
fall:   inc l
        add a, (hl)
        ld e, a
        inc l
        ld a, #0
        adc a, (hl)
        ld d, a
        set 4, l
        dec l                   ; FALL
        ld a, (hl)
        sub a, e
        inc l
        ld a, (hl)
        sbc a, d
        jp p, 1$
        ld d, (hl)
        dec l
        ld e, (hl)
        inc l
1$:     res 4, l
        ld (hl), d
        dec l
        ld (hl), e
        dec l
        ret
        .endif

        .if CW_USES_EASING
; In: HL = WALLS. Keeps BC and HL.
ease_actor:
        push hl
        step_field CW_AT_WALLS, CW_AT_GOAL_VX
        ld e, (hl)
        inc l
        ld d, (hl)
        res 4, l
        dec l                   ; VX
        call ease
        pop hl
        push hl
        .if CW_USES_GRAVITY
        set 4, l
        ld a, (hl)
        or a, a
        jr nz, 1$
        step_field CW_AT_GRAVITY, CW_AT_GOAL_VY
        .else
        step_field CW_AT_WALLS, CW_AT_GOAL_VY
        .endif
        ld e, (hl)
        inc l
        ld d, (hl)
        step_field CW_AT_GOAL_VY+1, CW_AT_VY
        call ease
1$:     pop hl
        ret

; Takes the velocity at HL a quarter of the way to DE.
ease:   ld a, e
        sub a, (hl)
        ld e, a
        inc l
        ld a, d
        sbc a, (hl)
        ld d, a
        jp m, 1$
        or a, e
        ret z
        inc de
        inc de
        inc de
1$:     ld a, e
        sra d
        rra
        sra d
        rra
        dec l
        add a, (hl)
        ld (hl), a
        inc l
        ld a, (hl)
        adc a, d
        ld (hl), a
        ret
        .endif
