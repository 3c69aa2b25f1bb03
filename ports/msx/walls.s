; The rare part of cw_move_actors: an edge has come near a grid line.
;
; The four entries are called with HL = the axis's size, B = the slots left and C = the actor's WALLS
; from before, and keep those. They work in the other set of registers.

        .include "msx.inc"

; An axis's fields, from its size.
VELOCITY        = -5
FRACTION        = -3
PIXEL           = -2

        .area _CODE

; Returns from the entry unless the edge has crossed. Out: the other set, with HL = the fraction and
; DE = the edge.
        .macro crossed_forward ?compared, ?near
        push hl
        exx
        pop hl
        ld c, (hl)
        dec l
        ld d, (hl)
        dec l
        ld e, (hl)
        dec l
        ld a, (hl)              ; the box's last 256th is its size less one of them further on
        sub a, #1
        ld b, a
        ld a, c
        sbc a, #0
        add a, e
        ld e, a
        jr nc, near
        inc d
near:   and a, #CELL - 1        ; it has crossed if that is less far into its cell than it moved
        dec l
        cp a, (hl)
        jr nz, compared
        dec l
        ld a, b
        cp a, (hl)
        inc hl
compared:
        inc hl
        jp nc, no_wall
        .endm

; The same, and it finishes the move's sum.
        .macro crossed_backward ?near
        push hl
        exx
        pop hl
        step_field 0, VELOCITY
        ld c, (hl)
        inc l
        ld b, (hl)
        inc l
        ld a, (hl)
        sub a, c
        inc l
        ld e, (hl)
        ld a, e
        sbc a, b                ; the old pixel, and no carry if the new one is across a page from it
        inc hl
        jr c, near
        dec (hl)
near:   ld d, (hl)
        dec l
        dec l
        xor a, e
        and a, #CELL
        jp z, no_wall
        .endm

; Looks at the line of cells along the edge, and returns from the entry if none matters.
; Out: A = the cells. `size` is this axis's and `other` is the other axis's.
        .macro look size, other, along
        .if CW_USES_GHOSTS
        step_field size+FRACTION, CW_AT_FLAGS
        bit 0, (hl)             ; CW_IS_GHOST
        jp nz, no_wall
        step_field CW_AT_FLAGS, other+FRACTION
        .else
        step_field size, other
        .endif
        push de
        ld a, (hl)
        cp a, #1
        inc l
        ld c, (hl)
        inc l
        ld b, (hl)
        inc l
        ld a, (hl)
        sbc a, #0
        call along
        pop de
        exx
        and a, #CW_CARE_BITS | CW_CELL_SOLID
        ret z
        .endm

cw_msx_maybe_down::
        crossed_forward
        jr y_crossed
cw_msx_maybe_up::
        crossed_backward
y_crossed:
        look CW_AT_HEIGHT, CW_AT_WIDTH, cw_msx_cells_across
        ld de, #CW_DOWN << 8 | CW_UP
        rra                     ; CW_CELL_SOLID
        jp c, meet_wall
        ld a, #CW_NOTE_Y_TO_DO | CW_NOTE_X_TO_DO
        jp leave_to_c

no_wall:
        exx
        ret

cw_msx_maybe_right::
        crossed_forward
        jr x_crossed
cw_msx_maybe_left::
        crossed_backward
x_crossed:
        look CW_AT_WIDTH, CW_AT_HEIGHT, cw_msx_cells_down
        ld de, #CW_RIGHT << 8 | CW_LEFT
        rra
        jr c, meet_wall
        ld a, #CW_NOTE_X_TO_DO

; The cell needs care: lists the actor with note A, undoes the move, and abandons the actor.
leave_to_c:
        call cw_msx_list_actor
        step_field 0, VELOCITY
        ld e, (hl)
        inc l
        ld d, (hl)
        inc l
        ld a, d
        add a, a
        sbc a, a
        ld c, a
        ld a, (hl)
        sub a, e
        ld (hl), a
        inc l
        ld a, (hl)
        sbc a, d
        ld (hl), a
        inc l
        ld a, (hl)
        sbc a, c
        ld (hl), a
        pop af
        jp cw_msx_next_actor

; In: D and E = the sides that lead forward and backward; the other set's DE = the edge.
meet_wall:
        push hl
        step_field 0, VELOCITY+1
        bit 7, (hl)
        jr nz, 1$
        ld e, d
1$:     ld a, e
        exx
        ld b, a                 ; the side
        pop hl
        ld a, e
        jr nz, 2$
        and a, #-CELL           ; flush with the cell that holds the edge
        sub a, (hl)
        ld e, a
        jr nc, 3$
        dec d
        jr 3$
2$:     or a, #CELL - 1
        ld e, a
        inc de
3$:     push hl
        dec l
        ld (hl), d
        dec l
        ld (hl), e
        dec l
        ld (hl), #0
        dec l
        ld d, h                 ; DE = the velocity's high byte
        ld e, l

        ld a, l
        and a, #-CW_SLOT_STEP
        or a, #CW_AT_WALLS
        ld l, a
        ld a, (hl)
        or a, b
        ld (hl), a
        .if CW_USES_GRAVITY
        set 4, l
        ld a, (hl)
        res 4, l
        .endif
        dec l
        dec l
        ld c, (hl)              ; FLAGS
        .if CW_USES_GRAVITY     ; what falls never bounces up or down
        or a, a
        jr z, 4$
        ld a, b
        and a, #CW_UP | CW_DOWN
        jr z, 4$
        res 1, c
4$:
        .endif

        ex de, hl
        ld de, #0
        bit 1, c                ; CW_IS_BOUNCY
        jr z, 5$
        dec l
        xor a, a
        sub a, (hl)
        ld e, a
        inc l
        ld a, d
        sbc a, (hl)
        ld d, a
5$:     ld (hl), d
        dec l
        ld (hl), e

        bit 2, c                ; CW_IS_WATCHED
        ld a, b
        exx
        pop hl
        ret z
        and a, c
        ret nz

; Lists the actor at HL with its old WALLS and note A, or changes its note if it is listed already.
; Keeps BC and HL.
cw_msx_list_actor::
        or a, c
        push hl
        exx
        pop hl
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
        exx
        ret
