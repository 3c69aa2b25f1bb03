; Moves the actors (engine/hot.h).

        .include "msx.inc"

TO_MOVE_MASK    = CW_IS_MOVING | CW_IS_CAREFUL | CW_IS_EASED * CW_USES_EASING

        .area _CODE

; Moves along one axis. In: HL = the velocity. Out: HL = the size.
; Changes A, C, DE. The move is made first; `axis'_crossed` mends it if the edge has crossed a line.
        .macro move_along axis
        ld e, (hl)
        inc l
        ld a, (hl)
        inc l
        ld d, a
        add a, a
        jr c, axis'_backward
        or a, e
        jr z, axis'_still

        ld a, (hl)
        add a, e
        ld (hl), a
        ld c, a
        inc l
        ld a, (hl)
        adc a, d
        ld (hl), a
        inc hl
        jr nc, axis'_no_carry
        inc (hl)
axis'_no_carry:
        inc l
        ; The box ends at A and C 256ths into a cell. It has crossed if that is from 1 to DE.
        add a, (hl)
        and a, #CELL - 1
        inc d
        cp a, d
        jp nc, axis'_moved
        dec d
        inc c
        dec c
        jr nz, axis'_end_known
        dec a
        and a, #CELL - 1
axis'_end_known:
        dec c
        cp a, d
        jr nz, axis'_compared
        ld a, c
        cp a, e
axis'_compared:
        jp c, axis'_crossed
        jp axis'_moved

axis'_still:
        inc l
        inc l
        inc l
        jp axis'_moved

axis'_backward:
        ld a, (hl)
        add a, e
        ld (hl), a
        inc l
        ld a, (hl)
        ld c, a
        adc a, d
        ld (hl), a
        inc hl
        jr c, axis'_no_borrow
        dec (hl)
axis'_no_borrow:
        inc l
        xor a, c
        and a, #CELL
        jp nz, axis'_crossed
axis'_moved:
        .endm

; Twin: cw_move_actors_twin. Changes all but IX.
; About 450 cycles for an actor that moves on both axes, and 110 for one that has never moved; then
; 900 more for each grid line crossed, 250 for a new pose, 110 for gravity and 190 to 420 for easing.
;
; Throughout: B = the slots left, A' = the actor's WALLS from before.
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
        ld c, (hl)
        inc l
        bit 7, c                ; CW_IS_LIVE
        jp z, left_at_wait
        ld a, (hl)
        sub a, #1
        jr c, animated
        ld (hl), a
        call z, next_pose
animated:
        ld a, c
        and a, #TO_MOVE_MASK
        cp a, #CW_IS_MOVING
        jp nz, unusual
        inc l
        ld a, (hl)
        ex af, af'
        ld (hl), #0
        .if CW_USES_GRAVITY
        set 4, l
        ld a, (hl)
        res 4, l
        or a, a
        call nz, fall
        .endif
accelerated:
        inc l
        move_along y
        inc l
        move_along x
        ld de, #CW_SLOT_STEP + CW_AT_FLAGS - CW_AT_WIDTH
next_actor:
        add hl, de
        dec b
        jp nz, move_actor
        pop af
        show_bank
        ret

left_at_wait:
        ld de, #CW_SLOT_STEP + CW_AT_FLAGS - CW_AT_WAIT
        jp next_actor

; It is still, eased or careful. In: HL = WAIT, C = FLAGS.
unusual:
        bit 6, c                ; CW_IS_MOVING
        jr z, left_at_wait
        inc l
        ld a, (hl)
        ex af, af'
        ld (hl), #0
        .if CW_USES_EASING
        bit 4, c                ; CW_IS_EASED
        call nz, ease_actor
        .endif
        .if CW_USES_GRAVITY
        set 4, l
        ld a, (hl)
        res 4, l
        or a, a
        call nz, fall
        .endif
        bit 3, c                ; CW_IS_CAREFUL
        jp z, accelerated
        ld a, #CW_NOTE_Y_TO_DO | CW_NOTE_X_TO_DO
; Lists the actor with note A, and goes on to the next. In: HL = any of its fields.
leave_to_c:
        call list_actor
        ld a, l
        or a, #CW_SLOT_STEP - 1
        ld l, a
        ld de, #CW_AT_FLAGS + 1
        jp next_actor

; In: HL = WAIT. Keeps BC and HL.
next_pose:
        ld a, (_cw_msx_steps + 2)
        show_bank
        dec l
        dec l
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

; Lists the actor at HL with its old WALLS and note A, or adds that note if it is listed already.
; Keeps B and HL.
list_actor:
        push hl
        ex af, af'
        ld e, a
        ex af, af'
        or a, e
        ld c, a
        call cw_msx_slot_of
        ld e, a
        ld a, (_cw_listed_count)
        ld d, a
        ld hl, #_cw_listed - 1
        add_a_to_hl
        ld a, d
        or a, a
        jr z, 1$
        ld a, (hl)
        cp a, e
        jr z, 2$
1$:     inc hl
        ld (hl), e
        inc d
2$:     ld a, d
        ld (_cw_listed_count), a
        ld hl, #_cw_notes - 1
        add_a_to_hl
        ld (hl), c
        pop hl
        ret

; An edge has crossed a grid line. In: HL = the axis's size. Goes on at axis'_moved with B and HL.
        .macro crossed axis, at, across, to_do, forward, backward
axis'_crossed:
        push hl
        pop iy                  ; so that field F is at F - SIZE
        SIZE = at + 2
        bit 0, CW_AT_FLAGS - SIZE (iy)  ; CW_IS_GHOST
        jp nz, axis'_moved
        push bc
        push hl

        ld c, (hl)
        dec l
        ld d, (hl)
        dec l
        ld e, (hl)
        dec l
        ld a, (hl)
        dec l
        bit 7, (hl)
        ex de, hl
        jr nz, axis'_edge_known
        cp a, #1
        ld b, #0
        ld a, c
        sbc a, b
        ld c, a
        add hl, bc
axis'_edge_known:
        push hl
        ld e, across (iy)
        ld d, across + 1 (iy)
        ld a, across - 1 (iy)
        cp a, #1
        ld a, across + 2 (iy)
        sbc a, #0
        .ifeq at - CW_AT_Y
        ld c, a
        ld b, #0
        .else
        ld b, a
        ld c, #0
        ex de, hl
        .endif
        call cw_msx_cells_under
        pop de                  ; the edge
        pop hl
        pop bc
        or a, a
        jp z, axis'_moved
        rra                     ; CW_CELL_SOLID
        jr c, axis'_wall
        call take_back
        ld a, #to_do
        jp leave_to_c

axis'_wall:
        call stop_flush
        ld c, #forward
        jr z, axis'_side_known
        ld c, #backward
axis'_side_known:
        ld a, CW_AT_WALLS - SIZE (iy)
        or a, c
        ld CW_AT_WALLS - SIZE (iy), a
        ld a, CW_AT_FLAGS - SIZE (iy)
        .if CW_USES_GRAVITY
        .ifeq at - CW_AT_Y
        ld e, CW_AT_GRAVITY - SIZE (iy)
        inc e
        dec e
        jr z, axis'_may_bounce
        and a, #~CW_IS_BOUNCY
axis'_may_bounce:
        .endif
        .endif
        call rebound
        jp axis'_moved
        .endm

        crossed y, CW_AT_Y, CW_AT_X-CW_AT_HEIGHT, CW_NOTE_Y_TO_DO+CW_NOTE_X_TO_DO, CW_DOWN, CW_UP
        crossed x, CW_AT_X, CW_AT_Y-CW_AT_WIDTH, CW_NOTE_X_TO_DO, CW_RIGHT, CW_LEFT

; An axis's fields, from IY at its size.
VELOCITY        = -5
FRACTION        = -3
PIXEL           = -2

; Undoes the move. Keeps B and HL.
take_back:
        ld d, VELOCITY + 1 (iy)
        ld a, d
        add a, a
        sbc a, a
        ld c, a
        ld a, FRACTION (iy)
        sub a, VELOCITY (iy)
        ld FRACTION (iy), a
        ld a, PIXEL (iy)
        sbc a, d
        ld PIXEL (iy), a
        ld a, PIXEL + 1 (iy)
        sbc a, c
        ld PIXEL + 1 (iy), a
        ret

; Puts the box against the cell that holds the edge DE. Out: Z if it was going forward. Keeps B, HL.
stop_flush:
        ld FRACTION (iy), #0
        ld a, e
        bit 7, VELOCITY + 1 (iy)
        jr nz, 2$
        and a, #-CELL
        sub a, (hl)
        ld e, a
        jr nc, 1$
        dec d
1$:     xor a, a
        jr 3$
2$:     or a, #CELL - 1
        ld e, a
        inc de
3$:     ld PIXEL (iy), e
        ld PIXEL + 1 (iy), d
        ret

; Stops or reverses the axis by the flags in A, and lists a watched actor if side C is new to it.
rebound:
        ld d, a
        and a, #CW_IS_BOUNCY
        ld e, a
        jr z, 1$
        xor a, a
        sub a, VELOCITY (iy)
        ld e, a
        ld a, #0
        sbc a, VELOCITY + 1 (iy)
1$:     ld VELOCITY (iy), e
        ld VELOCITY + 1 (iy), a
        bit 2, d                ; CW_IS_WATCHED
        ret z
        ex af, af'
        ld e, a
        ex af, af'
        ld a, e
        and a, c
        ret nz
        jp list_actor
