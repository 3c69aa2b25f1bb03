; Part of move.s: what happens when the leading edge of a box comes near a grid line.

; Gives where the box starts on the axis whose fraction is at HL, and in A the cells that it touches.
	.macro SPAN high,low
	ld a,(hl+)
	cp #1
	ld a,(hl+)
	ld low,a
	ld a,(hl+)
	ld high,a
	ld a,(hl)
	sbc a,#0
	COUNT_CELLS low
	.endm

; These two take HL at the end of an axis, and change only A and D. Each settles whether the leading
; edge has crossed a line, and if so finds it and goes on to the probe.

; Z: the whole pixels alone do not settle it.
near_line_backward:
	jr nz,1$
	STEP -AXIS
	ld d,(hl)
	inc l
	inc l
	ld a,(hl)
	cp d
	jr c,from_fraction
	STEP AXIS-FRACTION
1$:	dec l
	dec l
	dec l
	ld a,(hl+)
	cp #256 - CELL_SIZE
	jr c,2$
	dec (hl)
2$:	push bc
	ld c,a
	ld a,b
	ld b,(hl)
	inc l
	jr probe

; A: how far the box's end is into its cell, less D + 1. It has crossed if that distance, with the
; fraction, is above 0 and at most the velocity.
near_line_forward:
	.rept AXIS - FRACTION
	dec l
	.endm
	inc a
	jr z,close_call
	add a,d
	or (hl)
	jr nz,crossed_forward
.ifeq CW_CELL_SHIFT - 3
	bit 3,d			; from flush to flush, in one move of a whole cell
	jr nz,crossed_forward
.endif
from_fraction:
	STEP AXIS-FRACTION
	ret

close_call:
	ld a,(hl)
	or d
	jr z,from_fraction
	dec l
	dec l
	ld a,(hl+)
	inc l
	cp (hl)
	jr c,from_fraction
crossed_forward:
	push bc
	ld d,b
	ld a,(hl+)
	cp #1
	ld c,(hl)
	inc l
	ld b,(hl)
	inc l
	ld a,(hl)
	sbc a,#0
	add a,c
	ld c,a
	ld a,d
	jr nc,probe
	inc b

; BC: the edge. A: the flags. HL: at the axis's size. The stack holds the loop's BC.
probe:	and #CW_IS_GHOST
	jr nz,clear
	push de
	push hl
	bit SIZE_SIDEWAYS_BIT,l
	jr nz,1$
	STEP CW_AT_X_FRACTION-CW_AT_HEIGHT
	SPAN d,e
	call gb_scan_row
	jr 2$
1$:	ld d,b
	ld e,c
	STEP CW_AT_Y_FRACTION-CW_AT_WIDTH
	SPAN b,c
	call gb_scan_column
2$:	pop hl
	pop de
	and #CW_CARE_BITS|CW_CELL_SOLID
	jr nz,blocked
clear:	pop bc
	inc l
	ret

blocked:
	ld b,a
	ld c,(hl)
	STEP -SIZE
	ld d,l
	rr b
	jr c,meet_wall

	; The cell needs care: take the move back, and leave the rest to C.
	ld a,(hl+)
	ld c,a
	ld a,(hl+)
	ld b,a
	ld a,(hl)
	sub c
	ld (hl+),a
	ld a,(hl)
	sbc a,b
	ld (hl+),a
	ld a,(hl)
	sbc a,#0
	bit 7,b
	jr z,1$
	inc a
1$:	ld (hl),a
	pop bc
	add sp,#2
	bit SIDEWAYS_BIT,d
	jp z,leave_both_axes
	ld a,#CW_NOTE_X_TO_DO
	jp leave_to_c

; C: the size. HL, and D: at the velocity.
meet_wall:
	inc l
	ld a,(hl+)
	rla
	ld a,(hl)
	ld (hl),#0
	inc l
	jr c,1$
	cp #1			; back by the pixels of the cell that it touches
	ld a,c
	sbc a,#0
	ld b,a
	add a,(hl)
	and #CELL_MASK
	add a,c
	sub b
	ld b,a
	ld a,(hl)
	sub b
	ld (hl+),a
	ld a,(hl)
	sbc a,#0
	ld (hl),a
	ld bc,#(CW_DOWN << 8) | CW_RIGHT
	jr 2$
1$:	ld a,(hl)
	or #CELL_MASK
	add a,#1
	ld (hl+),a
	ld a,(hl)
	adc a,#0
	ld (hl),a
	ld bc,#(CW_UP << 8) | CW_LEFT

2$:	GO_TO CW_AT_WALLS
	bit SIDEWAYS_BIT,d
	ld a,c
	jr nz,3$
	ld a,b
3$:	pop bc
	or (hl)
	ld (hl+),a
	push af
.if CW_USES_GRAVITY
	bit SIDEWAYS_BIT,d
	jr nz,4$
	ld a,(hl)
	or a
	jr nz,5$
.endif
4$:	ld a,b
	and #CW_IS_BOUNCY
	jr z,5$
	ld l,d
	xor a
	sub (hl)
	ld (hl+),a
	sbc a,a
	sub (hl)
	jr 6$
5$:	ld l,d
	xor a
	ld (hl+),a
6$:	ld (hl),a

	STEP AXIS-1
	pop af
	or e
	xor e
	ret z
	ld a,b
	and #CW_IS_WATCHED
	ret z
	xor a

; Lists the actor with the note E | A, in place of its note from the other axis if there is one.
; Changes A and D.
list:	push hl
	push bc
	or e
	ld d,a
	ld a,(_cw_slot_end)
	sub c
	ld hl,#_cw_listed_count
	ld c,(hl)
	ld b,#0
	ld hl,#_cw_listed - 1
	add hl,bc
	inc c
	dec c
	jr z,1$
	cp (hl)
	jr z,2$
1$:	inc hl
	ld (hl),a
	inc c
	ld a,c
	ld (_cw_listed_count),a
2$:	ld hl,#_cw_notes - 1
	add hl,bc
	ld (hl),d
	pop bc
	pop hl
	ret
