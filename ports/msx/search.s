; Searches the actors (engine/hot.h).

        .include "msx.inc"

        .area _DATA
groups:         .ds 1
; Actors of this kind are passed over while more slots than this are left.
own_kind:       .ds 1
later_slots:    .ds 1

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

        .if CW_USES_CONTACTS
; Twin: cw_seek_twin. In: A = the seeker. Changes AF, BC, DE, HL, IY. 430 cycles more than
; cw_find_overlaps.
_cw_seek::
        ld b, a
        rrca
        rrca
        rrca
        ld h, a
        and a, #-CW_SLOT_STEP
        or a, #CW_AT_Y
        ld l, a
        ld a, h
        and a, #0x1F
        add a, #>_cw_actor_bytes
        ld h, a
        ld e, (hl)
        inc l
        ld d, (hl)
        inc l
        ld (_cw_query_y), de
        ld a, (hl)
        ld (_cw_query_height), a
        set 2, l                ; X
        ld e, (hl)
        inc l
        ld d, (hl)
        inc l
        ld (_cw_query_x), de
        ld a, (hl)
        ld (_cw_query_width), a
        set 1, l                ; KIND
        ld a, (hl)
        ld (own_kind), a
        ld e, a
        ld d, #0
        push hl
        ld hl, #_cw_kind_seeks
        add hl, de
        ld a, (hl)
        ld (groups), a
        ld a, (_cw_slot_end)
        scf
        sbc a, b
        ld (later_slots), a
        ld hl, #_cw_kind_seeks_others
        add hl, de
        bit 0, (hl)
        pop hl
        jr nz, search_all
        ld e, #CW_SLOT_STEP + CW_AT_X - CW_AT_KIND
        add hl, de
        jr search
        .endif

; Twin: cw_find_overlaps_twin. In: A = the groups, and the query. Changes AF, BC, DE, HL, IY.
; 57 cycles for an actor that the low byte of its x rules out, 150 if that of its y does, up to 650
; for another, and 280.
_cw_find_overlaps::
        ld (groups), a
        ld a, #0xFF
        ld (later_slots), a
search_all:
        ld a, (_cw_slot_end)
        ld hl, #_cw_actor_bytes + CW_AT_X
; Searches A slots from the one whose X is at HL.
search: ld b, a
        xor a, a
        ld (_cw_found_count), a
        or a, b
        ret z
        push ix
        find_window _cw_query_y, _cw_query_height, half_of_ix
        half_of_ix
        ld h, a
        find_window _cw_query_x, _cw_query_width, half_of_iy
        ld c, a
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
        ld a, (_cw_found_count)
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
        inc l
        ld a, (own_kind)
        cp a, (hl)
        jr nz, test_y
        ld a, (later_slots)
        cp a, b
        jr c, missed
test_y: step_field CW_AT_KIND, CW_AT_Y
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

; Goes to `unsure` unless the word at HL is less than 255 past the start of the stage, and on it.
        .macro test_inside half, size
        ld a, (hl)
        half
        sub a, l
        ld c, a
        inc l
        ld a, (hl)
        half
        sbc a, h
        jr nz, unsure
        ld a, c
        cp a, size
        jr nc, unsure
        .endm

; Sets carry if the pixel at HL, with the reach of kind BC, is on the stage along an axis. Changes A,
; DE and HL.
        .macro test_exactly axis, before, after, ?early, ?known
        ld a, (hl)
        inc l
        ld h, (hl)
        ld l, a
        ld de, (_cw_stage + axis)
        or a, a
        sbc hl, de
        jp m, early
        ld de, (_cw_stage_size + axis)
        or a, a
        sbc hl, de
        jr c, known
        ld a, h
        or a, a
        jr nz, known
        ld a, l
        ld hl, #before
        add hl, bc
        cp a, (hl)
        jr known
early:  ld a, h
        xor a, #0xFF
        jr nz, known
        ld a, l
        ld hl, #after
        add hl, bc
        add a, (hl)
known:
        .endm

; A = the word at `extent`, or 255 if it is more.
        .macro at_most_a_byte extent, ?small
        ld hl, (extent)
        ld a, l
        inc h
        dec h
        jr z, small
        ld a, #255
small:
        .endm

; Twin: cw_find_strays_twin. Changes all but IX.
; About 210 cycles for a slot that is within 255 px of the stage's corner and on it, 130 to 550 for
; another, and 260.
;
; IX and IY = the stage's y and x, D and E = its height and width.
_cw_find_strays::
        xor a, a
        ld (_cw_listed_count), a
        ld a, (_cw_slot_end)
        or a, a
        ret z
        ld b, a
        push ix
        ld ix, (_cw_stage + 2)
        ld iy, (_cw_stage)
        at_most_a_byte _cw_stage_size+2
        ld d, a
        at_most_a_byte _cw_stage_size
        ld e, a
        ld hl, #_cw_actor_bytes + CW_AT_Y
test_stray:
        test_inside half_of_ix, d
        step_field CW_AT_Y+1, CW_AT_X
        test_inside half_of_iy, e
        step_field CW_AT_X+1, CW_SLOT_STEP+CW_AT_Y
        jr c, next_page
stray_tested:
        djnz test_stray
        pop ix
        ret

unsure: ld a, l
        and a, #-CW_SLOT_STEP
        or a, #CW_AT_FLAGS
        ld l, a
        bit 7, (hl)             ; CW_IS_LIVE
        call nz, list_if_outside
        step_field CW_AT_FLAGS, CW_SLOT_STEP+CW_AT_Y
        jr nc, stray_tested
next_page:
        inc h
        jr stray_tested

; In: HL = FLAGS. Keeps B, DE and HL.
list_if_outside:
        push hl
        exx
        pop hl
        push hl
        set 4, l                ; KIND
        ld c, (hl)
        ld b, #0
        step_field CW_AT_KIND, CW_AT_Y
        test_exactly 2, _cw_kind_above, _cw_kind_below
        pop hl
        jr nc, 1$
        push hl
        step_field CW_AT_FLAGS, CW_AT_X
        test_exactly 0, _cw_kind_left, _cw_kind_right
        pop hl
        jr c, 2$
1$:     call cw_msx_slot_of
        ld e, a
        ld hl, #_cw_listed_count
        ld a, (hl)
        inc (hl)
        ld hl, #_cw_listed
        add_a_to_hl
        ld (hl), e
2$:     exx
        ret
