; Writes a sprite table, straight into video memory.
;
; A sprite's line is its y + 15, which is from 0 to below cw_msx_floor + 15 if any of it shows.

        .include "msx.inc"

LINE_BIAS       = CW_MSX_SPRITE_SIZE - 1
LINE_TO_CHIP    = LINE_BIAS + 1

        .area _DATA
pieces_x:       .ds 2           ; added to a box's place, these give its pieces' before the bias
pieces_y:       .ds 2
line_end:       .ds 1

        .area _CODE

; Sets carry if a sprite shows at line A.
        .macro test_line
        .if CW_PANEL_ROWS
        push hl
        ld hl, #line_end
        cp a, (hl)
        pop hl
        .else
        cp a, #CW_SCREEN_HEIGHT + LINE_BIAS
        .endif
        .endm

; Sets B as draw_run wants it.
        .macro load_b
        .if CW_PANEL_ROWS
        ld a, (line_end)
        .else
        ld a, (_cw_msx_poses + 1)
        .endif
        ld b, a
        .endm

; Twin: cw_msx_write_sprites_twin. In: the variables of video.h.
; Changes all but IX. About 440 cycles for an actor in a plain pose; for any other 400, and 250 a
; piece; 200 for one that is above or below the screen; and 1,100.
_cw_msx_write_sprites::
        push ix
        ld a, (_cw_bank)
        push af
        ld a, (_cw_msx_poses + 2)
        show_bank
        ld hl, (_cw_msx_sprites_at)
        set 6, h                ; VDP_WRITE
        call cw_msx_control_hl

        ld hl, (_cw_msx_origin_y)
        ld ix, #-CW_MSX_PLAIN_ABOVE
        ex de, hl
        add ix, de
        ld hl, #LINE_BIAS - CW_MSX_PIECE_BIAS
        or a, a
        sbc hl, de
        ld (pieces_y), hl
        ld de, (_cw_msx_origin_x)
        ld iy, #CW_MSX_PLAIN_LEFT
        add iy, de
        ld hl, #-CW_MSX_PIECE_BIAS
        or a, a
        sbc hl, de
        ld (pieces_x), hl
        ld a, (_cw_msx_floor)
        add a, #LINE_BIAS
        ld (line_end), a
        load_b
        exx

        ld c, #CW_MSX_SPRITES
        ld a, (_cw_msx_floor)
        or a, a
        call nz, draw_actors

        ld a, c
        ld (_cw_msx_sprites_left), a
        or a, a
        jr z, 2$
        .ifeq CW_MSX_SPRITES - 32
        ld a, #CW_MSX_LAST_Y
        out (VDP_DATA), a
        .else                   ; the reserved sprites come after these, so the table cannot end
        add a, a
        add a, a
        ld b, a
        ld a, #CW_MSX_UNSEEN_Y
1$:     out (VDP_DATA), a
        nop
        djnz 1$
        .endif
2$:     pop af
        show_bank
        pop ix
        ret

; In: A = cw_msx_floor, C = sprites left.
draw_actors:
        .if CW_PANEL_ROWS
        ; Four clear sprites fill the panel's first 16 lines, so that no other shows on them.
        cp a, #CW_SCREEN_HEIGHT
        jr z, 3$
        dec a
        ld e, a
        ld d, #CW_ACTORS_A_LINE
1$:     ld a, e
        ld b, #4
2$:     out (VDP_DATA), a
        xor a, a
        djnz 2$
        dec c
        dec d
        jr nz, 1$
3$:
        .endif

        .if CW_USES_DEPTH
        ld a, (_cw_in_order)
        or a, a
        jr nz, draw_in_order
        .endif

        ld a, (_cw_favoured)
        inc a
        jr z, draw_in_turn
        dec a
        call find_flags
        ld a, (hl)
        push af
        push hl
        ld b, #1
        call draw_run
        pop hl
        push hl
        ld (hl), #0             ; for a moment, so that it is not drawn again
        call draw_in_turn
        pop hl
        pop af
        ld (hl), a
        ret

draw_in_turn:
        ld a, (_cw_msx_downward)
        or a, a
        ld a, (_cw_msx_first)
        jr nz, 1$
        ld de, #CW_SLOT_STEP
        call find_flags
        call draw_from_first
        ld hl, #_cw_actor_bytes + CW_AT_FLAGS
        jr draw_before_first
1$:     ld de, #-CW_SLOT_STEP
        dec a
        call find_flags
        call draw_before_first
        ld a, (_cw_slot_end)
        dec a
        call find_flags
draw_from_first:
        ld a, (_cw_msx_first)
        ld b, a
        ld a, (_cw_slot_end)
        sub a, b
        jr draw_some
draw_before_first:
        ld a, (_cw_msx_first)
        or a, a
draw_some:
        ret z
        ld b, a
        inc c
        dec c
        jr nz, draw_run
        ret

        .if CW_USES_DEPTH
draw_in_order:
        ld a, (_cw_slot_end)
        or a, a
        ret z
        ld b, a
        ld hl, #_cw_order
1$:     ld a, (hl)
        inc hl
        push hl
        push bc
        call find_flags
        ld b, #1
        call draw_run
        ld a, c
        pop bc
        pop hl
        ld c, a
        or a, a
        ret z
        djnz 1$
        ret
        .endif

; HL = the FLAGS of slot A.
find_flags:
        rrca
        rrca
        rrca
        ld h, a
        and a, #0xE0
        or a, #CW_AT_FLAGS
        ld l, a
        ld a, h
        and a, #0x1F
        add a, #>_cw_actor_bytes
        ld h, a
        ret

; Draws B actors, from the one whose FLAGS are at HL, in steps of DE. C counts the sprites down, and
; ends the run at 0.
;
; In the other set B is line_end if there is a panel, and the first page of the poses if not. IX and
; IY are the y and x at which the box of a plain pose counts as 0.
not_drawn:
        exx
next_actor:
        add hl, de
        dec b
        ret z
draw_run:
        ld a, (hl)
        and a, #CW_IS_LIVE | CW_IS_HIDDEN
        jp pe, next_actor       ; neither or both
        push hl
        exx
        pop hl

        dec l
        .ifgt CW_POSES - 256
        ld a, (hl)
        add a, a
        add a, (hl)
        add a, a                ; times CW_MSX_POSE_PAGES
        ld d, a
        ld a, (_cw_msx_poses + 1)
        add a, d
        ld d, a
        .else
        .if CW_PANEL_ROWS
        ld a, (_cw_msx_poses + 1)
        ld d, a
        .else
        ld d, b
        .endif
        .endif
        dec l
        ld e, (hl)              ; DE = the pose in its first page
        set 3, l                ; Y
        ld a, (de)
        or a, a
        jr z, draw_pieces
        .if CW_USES_LIFT
        set 4, l
        ld a, (hl)
        res 4, l
        or a, a
        jr nz, draw_pieces
        .endif

        ld a, (hl)
        half_of_ix
        sub a, l
        ld c, a
        inc l
        ld a, (hl)
        half_of_ix
        sbc a, h
        jr nz, not_drawn
        ld a, (de)
        add a, c                ; the line, for a plain pose is too near its box to wrap into view
        .if CW_PANEL_ROWS
        cp a, b
        .else
        cp a, #CW_SCREEN_HEIGHT + LINE_BIAS
        .endif
        jr nc, not_drawn
        sub a, #LINE_TO_CHIP
        ex af, af'

        step_field CW_AT_Y+1, CW_AT_X
        ld a, (hl)
        half_of_iy
        sub a, l
        ld c, a
        inc l
        ld a, (hl)
        half_of_iy
        sbc a, h
        jr nz, near_the_left
        inc d
        ld a, (de)
        add a, c
        jr c, not_drawn

        ex af, af'
        out (VDP_DATA), a
        ex af, af'
        inc d
        inc hl                  ; for the chip's pace, as is each NOP
        out (VDP_DATA), a
        ld a, (de)
        inc d
        nop
        out (VDP_DATA), a
        ld a, (de)
        exx
        dec c
        out (VDP_DATA), a
        jp nz, next_actor
        ret

near_the_left:
        step_field CW_AT_X+1, CW_AT_Y
; In: HL = the actor's Y, DE = its pose in the first page.
draw_pieces:
        push de
        ld c, (hl)
        .if CW_USES_LIFT
        set 4, l
        ld a, c
        sub a, (hl)
        ld c, a
        res 4, l
        inc l
        ld a, (hl)
        sbc a, #0
        ld b, a
        .else
        inc l
        ld b, (hl)
        .endif
        step_field CW_AT_Y+1, CW_AT_X
        ld e, (hl)
        inc l
        ld d, (hl)
        ld hl, (pieces_x)
        add hl, de
        ex de, hl
        ld hl, (pieces_y)
        add hl, bc
        ld b, h
        ld c, l
        pop hl
        ld a, h
        add a, #CW_MSX_POSE_PIECES
        ld h, a
        ld a, (hl)
        inc h
        ld h, (hl)
        ld l, a
        .if CW_MSX_STREAMS
        ld a, (hl)
        dec a                   ; CW_MSX_STREAMED
        call z, load_stream
        .endif

; HL = a piece, whose line is its y + BC and whose place across is its x + DE. Such a sum is below
; 256 when the high byte is 0 and the low bytes do not carry, or it is -1 and they do.
draw_piece:
        ld a, (hl)
        or a, a
        jr z, pieces_drawn
        add a, c
        sbc a, a
        cp a, b
        jr nz, skip_piece
        ld a, (hl)
        add a, c
        test_line
        jr nc, skip_piece
        sub a, #LINE_TO_CHIP
        ex af, af'
        inc hl
        ld a, (hl)
        add a, e
        sbc a, a
        sub a, d
        jr nz, off_the_side
        ex af, af'
        out (VDP_DATA), a
        ld a, (hl)
        add a, e
        inc hl
        out (VDP_DATA), a
        ld a, (hl)
        inc hl
        nop
        out (VDP_DATA), a
        ld a, (hl)
last_byte:
        inc hl
        exx
        dec c
        out (VDP_DATA), a
        ret z
        exx
        jp draw_piece

pieces_drawn:
        load_b
        jp not_drawn

skip_piece:
        inc hl
skip_from_x:
        inc hl
        inc hl
        inc hl
        jp draw_piece

off_the_side:
        dec a
        jr nz, skip_from_x
        ld a, (hl)
        add a, e
        cp a, #256 - (CW_MSX_SPRITE_SIZE - 1)
        jr c, skip_from_x
        add a, #32
        ex af, af'
        out (VDP_DATA), a
        ex af, af'
        inc hl
        nop
        out (VDP_DATA), a
        ld a, (hl)
        inc hl
        nop
        out (VDP_DATA), a
        ld a, (hl)
        or a, #CW_MSX_EARLY_CLOCK
        jr last_byte

        .if CW_MSX_STREAMS
; In: HL = a StreamedPose. Out: HL = its pieces, for the room that holds its patterns. Keeps BC, DE.
load_stream:
        push bc
        push de
        inc hl
        ld a, (hl)
        inc hl
        ex de, hl
        add a, a
        add a, a
        ld hl, #_cw_msx_streams
        add_a_to_hl
        ld bc, #3 << 8          ; remember the patterns, and gather in C how they differ from before
1$:     ld a, (de)
        xor a, (hl)
        or a, c
        ld c, a
        ld a, (de)
        ld (hl), a
        inc de
        inc hl
        djnz 1$
        inc c
        dec c
        call nz, fill_other_room

        ld a, (hl)
        ex de, hl
        inc hl
        inc hl
        inc hl
        ld c, (hl)
        inc hl
        ld b, (hl)
        inc hl
        or a, a
        jr z, 2$
        add hl, bc
2$:     pop de
        pop bc
        ret

; In: HL = a Stream's room, DE = a StreamedPose's pattern_count. Keeps both.
fill_other_room:
        push hl
        push de
        ld a, (hl)
        xor a, #1
        ld (hl), a
        push hl
        ex de, hl
        ld d, (hl)
        inc a
        add_a_to_hl
        ld l, (hl)
        ld h, #0
        .rept 5                 ; times CW_MSX_PATTERN_BYTES
        add hl, hl
        .endm
        ld bc, #CW_MSX_SPRITE_PATTERNS | VDP_WRITE << 8
        add hl, bc
        call cw_msx_control_hl

        pop hl
        dec hl
        ld a, (hl)
        show_bank
        dec hl
        ld a, (hl)
        dec hl
        ld l, (hl)
        ld h, a
1$:     ld bc, #CW_MSX_PATTERN_BYTES << 8 | VDP_DATA
2$:     outi
        jp nz, 2$
        dec d
        jr nz, 1$
        ld a, (_cw_msx_poses + 2)
        show_bank

        exx                     ; back to where the sprite table had got
        ld a, #CW_MSX_SPRITES
        sub a, c
        exx
        add a, a
        add a, a
        ld hl, (_cw_msx_sprites_at)
        ld l, a
        set 6, h
        call cw_msx_control_hl
        pop de
        pop hl
        ret
        .endif
