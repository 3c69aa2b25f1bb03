; The two searches over all actors.

	.include "hardware.inc"

	.area _FAST
; Each is negated, so that a sum takes the place of a difference.
corner:		.ds 4		; y, then x
extent:		.ds 4

	.area _CODE

; Appends the slot to a list, when D slots are left. Changes A.
	.macro APPEND list,count
	push hl
	ld hl,#count
	ld a,(hl)
	inc (hl)
	add a,#<list
	ld l,a
	adc a,#>list
	sub l
	ld h,a
	ld a,(_cw_slot_end)
	sub d
	ld (hl),a
	pop hl
	.endm

; cw_find_overlaps_twin. A: the groups. Changes every register.
; 12 cycles for an actor that the low byte of its x rules out, 18 more if that of its y does, and
; up to 130 more for any other. The low bytes are tested against a square that holds every answer.
_cw_find_overlaps::
	ld e,a
	xor a
	ld (_cw_found_count),a
	ld a,(_cw_slot_end)
	or a
	ret z
	ld d,a
	ld a,(_cw_query_x)
	sub #CW_LARGEST_BOX - 1
	ld b,a
	ld a,(_cw_query_y)
	cpl
	add a,#CW_LARGEST_BOX
	ldh (corner),a
	ld a,(_cw_query_width)
	ld hl,#_cw_query_height
	cp (hl)
	jr nc,2$
	ld a,(hl)
2$:	add a,#CW_LARGEST_BOX - 1
	ld c,a
	ld h,#>_cw_actor_bytes
1$:	.irp slot,0,1,2,3,4,5,6,7
	ld l,#slot * CW_SLOT_STEP + CW_AT_X
	ld a,(hl)
	sub b
	cp c
	call c,look_closer
	dec d
	ret z
	.endm
	inc h
	jr 1$

; Goes to `apart` unless the axis whose pixel is at HL overlaps the query. Changes A, BC and L.
	.macro TEST_AXIS start,length,apart
	ld a,(start)
	ld c,a
	ld a,(start + 1)
	ld b,a
	ld a,(hl+)
	sub c
	ld c,a
	ld a,(hl+)
	sbc a,b
	ld b,a
	ld a,(hl)
	dec a
	add a,c
	ld c,a
	ld a,b
	adc a,#0
	jr nz,apart
	ld a,(length)
	add a,(hl)
	sub #2
	cp c
	jr c,apart
	.endm

; HL: at X. Changes A and L.
look_closer:
	STEP CW_AT_Y-CW_AT_X
	ldh a,(corner)
	add a,(hl)
	cp c
	ret nc
	STEP CW_AT_GROUPS-CW_AT_Y
	ld a,(hl)
	and e
	ret z
	push bc
	STEP CW_AT_Y-CW_AT_GROUPS
	TEST_AXIS _cw_query_y,_cw_query_height,1$
	STEP CW_AT_X-CW_AT_HEIGHT
	TEST_AXIS _cw_query_x,_cw_query_width,1$
	APPEND _cw_found,_cw_found_count
1$:	pop bc
	ret

	.macro NEGATE from,to
	ld hl,#from
	xor a
	sub (hl)
	ldh (to),a
	inc hl
	sbc a,a
	sub (hl)
	ldh (to + 1),a
	.endm

; Sets the carry if the pixel at HL is outside the query. Changes A and BC, and adds 1 to L.
	.macro TEST_PIXEL axis
	ldh a,(corner + axis)
	add a,(hl)
	ld c,a
	inc l
	ldh a,(corner + axis + 1)
	adc a,(hl)
	ld b,a
	ldh a,(extent + axis)
	add a,c
	ldh a,(extent + axis + 1)
	adc a,b
	.endm

; cw_find_strays_twin. Changes every register. 80 cycles, and 58 for an actor inside the query.
_cw_find_strays::
	xor a
	ld (_cw_listed_count),a
	ld a,(_cw_slot_end)
	or a
	ret z
	ld d,a
	NEGATE _cw_query_y,corner
	NEGATE _cw_query_x,corner+2
	NEGATE _cw_query_height,extent
	NEGATE _cw_query_width,extent+2
	ld hl,#_cw_actor_bytes + CW_AT_Y
1$:	ld e,l
	TEST_PIXEL 0
	jr c,3$
	STEP CW_AT_X-CW_AT_Y-1
	TEST_PIXEL 2
	jr c,3$
2$:	dec d
	ret z
	ld a,e
	add a,#CW_SLOT_STEP
	ld l,a
	jr nc,1$
	inc h
	jr 1$

3$:	ld a,e
	sub #CW_AT_Y - CW_AT_FLAGS
	ld l,a
	ld a,(hl)
	and #CW_IS_LIVE
	jr z,2$
	APPEND _cw_listed,_cw_listed_count
	jr 2$
