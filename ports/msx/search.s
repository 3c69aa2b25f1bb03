; Searches the actors (engine/hot.h).

        .include "msx.inc"

        .area _DATA
groups:         .ds 1

        .area _CODE

; A = the slot that HL points into. Changes HL.
cw_msx_slot_of::
        ld a, h
        sub a, #>_cw_actor_bytes
        .rept 3
        rl l
        rla
        .endm
        ret

; Leaves through `miss` unless the box overlaps the query along an axis.
; In: HL = its pixel. Out: HL = its size. Changes A and DE.
        .macro test_overlap query, extent, miss
        ld de, (query)
        ld a, (hl)
        sub a, e
        ld e, a
        inc l
        ld a, (hl)
        sbc a, d
        inc hl
        jr z, 1$
        inc a                   ; it starts before the query, so it must reach past its start
        jr nz, miss
        ld a, e
        dec a
        add a, (hl)
        jr nc, miss
        inc e
        dec e
        jr z, miss
        jr 2$
1$:     ld a, (extent)
        dec a
        cp a, e
        jr c, miss
2$:
        .endm

; A box cannot overlap the query unless the low byte of its place, less A, is below the low
; half of the index register.
        .macro find_window query, extent, half
        ld a, (extent)
        add a, #CW_LARGEST_BOX - 1
        half
        ld l, a
        ld a, (query)
        sub a, #CW_LARGEST_BOX - 1
        .endm

; Twin: cw_find_overlaps_twin. In: A = the groups, and the query. Changes AF, BC, DE, HL, IY.
; 57 cycles for an actor that the low byte of its x rules out, 150 if that of its y does, up to 650
; for another, and 280.
_cw_find_overlaps::
        ld (groups), a
        xor a, a
        ld (_cw_found_count), a
        ld a, (_cw_slot_end)
        or a, a
        ret z
        ld b, a
        push ix
        find_window _cw_query_y, _cw_query_height, half_of_ix
        half_of_ix
        ld h, a
        find_window _cw_query_x, _cw_query_width, half_of_iy
        ld c, a
        ld hl, #_cw_actor_bytes + CW_AT_X
        ld de, #CW_SLOT_STEP
test_actor:
        ld a, (hl)
        sub a, c
        half_of_iy
        cp a, l
        jr c, near_across
tested: add hl, de
        djnz test_actor
        pop ix
        ret

near_across:
        ld d, l
        step_field CW_AT_X, CW_AT_Y
        ld a, (hl)
        ld l, d
        ld d, #0
        half_of_ix
        sub a, h
        half_of_ix
        cp a, l
        jp nc, tested

        push hl
        step_field CW_AT_X, CW_AT_GROUPS
        ld a, (groups)
        and a, (hl)
        jr z, missed
        step_field CW_AT_GROUPS, CW_AT_Y
        test_overlap _cw_query_y, _cw_query_height, missed
test_x: step_field CW_AT_HEIGHT, CW_AT_X
        test_overlap _cw_query_x, _cw_query_width, missed
found:  call cw_msx_slot_of
        ld e, a
        ld hl, #_cw_found_count
        ld a, (hl)
        inc (hl)
        ld hl, #_cw_found
        add_a_to_hl
        ld (hl), e
missed: pop hl
        ld de, #CW_SLOT_STEP
        jp tested

; Twin: cw_find_strays_twin. In: the query. Changes all but IX.
; About 240 cycles for a live actor, and 230.
;
; IX and IY = the query's y and x. In the other set DE and BC = its height and width.
_cw_find_strays::
        xor a, a
        ld (_cw_listed_count), a
        ld a, (_cw_slot_end)
        or a, a
        ret z
        push ix
        ld ix, (_cw_query_y)
        ld iy, (_cw_query_x)
        ld de, (_cw_query_height)
        ld bc, (_cw_query_width)
        exx
        ld b, a
        ld hl, #_cw_actor_bytes + CW_AT_FLAGS

; Sets carry if the word at HL, less an index register, is below the pair `high` and `low`.
        .macro test_inside half, high, low, ?known
        ld a, (hl)
        half
        sub a, l
        ld c, a
        inc l
        ld a, (hl)
        half
        sbc a, h
        exx
        cp a, high
        exx
        jr nz, known
        ld a, c
        exx
        cp a, low
        exx
known:
        .endm

test_stray:
        ld de, #CW_SLOT_STEP
        bit 7, (hl)             ; CW_IS_LIVE
        jr z, stray_tested
        step_field CW_AT_FLAGS, CW_AT_Y
        test_inside half_of_ix, d, e
        jr nc, stray
        step_field CW_AT_Y+1, CW_AT_X
        test_inside half_of_iy, b, c
        jr nc, stray
        ld e, #CW_SLOT_STEP + CW_AT_FLAGS - (CW_AT_X + 1)
stray_tested:
        add hl, de
        djnz test_stray
        pop ix
        ret

stray:  ld a, l
        or a, #CW_SLOT_STEP - 1
        ld l, a
        push hl
        call cw_msx_slot_of
        ld e, a
        ld hl, #_cw_listed_count
        ld a, (hl)
        inc (hl)
        ld hl, #_cw_listed
        add_a_to_hl
        ld (hl), e
        pop hl
        ld e, #CW_AT_FLAGS + 1
        jr stray_tested
