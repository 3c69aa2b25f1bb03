; The searches over all actors.

	.include "hardware.inc"

	.area _FAST
; These are negated, so that a sum takes the place of a difference.
corner_y:	.ds 1
corner_x:	.ds 1		; its high byte
last_y:		.ds 1
last_x:		.ds 1
left:		.ds 1
; Actors of this kind are passed over while more slots than this are left.
own_kind:	.ds 1
later_slots:	.ds 1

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

; Gives in HL the address of an entry of a table, by the index in A. Changes A.
	.macro ENTRY table
	add a,#<table
	ld l,a
	adc a,#>table
	sub l
	ld h,a
	.endm

	.macro COPY_TO variable
	ld a,(hl+)
	ld (variable),a
	.endm

.if CW_USES_CONTACTS
; cw_seek_twin. A: the seeker. Changes every register. 100 cycles more than cw_find_overlaps.
_cw_seek::
	ld d,a
	rrca
	rrca
	rrca
	ld h,a
	and #~31
	or #CW_AT_Y
	ld l,a
	ld a,h
	and #31
	add a,#>_cw_actor_bytes
	ld h,a
	COPY_TO _cw_query_y
	COPY_TO _cw_query_y+1
	COPY_TO _cw_query_height
	inc l
	inc l
	inc l
	COPY_TO _cw_query_x
	COPY_TO _cw_query_x+1
	COPY_TO _cw_query_width
	inc l
	inc l
	inc l
	ld a,(hl)
	ldh (own_kind),a
	ld c,a
	ENTRY _cw_kind_seeks
	ld e,(hl)
	ld a,(_cw_slot_end)
	scf
	sbc a,d
	ldh (later_slots),a
	ld a,c
	ENTRY _cw_kind_seeks_others
	ld a,(hl)
	or a
	jr z,1$
	call search_all
	ld a,(_cw_found_count)
	ret

1$:	call search_later
	ld a,(_cw_found_count)
	ret
.endif

; Gives in B and C the start and the size of the square, and in corner_y its top.
	.macro FIND_SQUARE ?wider
	ld a,(_cw_query_x)
	sub #CW_LARGEST_BOX - 1
	ld b,a
	ld a,(_cw_query_y)
	cpl
	add a,#CW_LARGEST_BOX
	ldh (corner_y),a
	ld a,(_cw_query_width)
	ld hl,#_cw_query_height
	cp (hl)
	jr nc,wider
	ld a,(hl)
wider:	add a,#CW_LARGEST_BOX - 1
	ld c,a
	.endm

.if CW_USES_CONTACTS
; Enters the loop at the slot after D. A is 0.
search_later:
	ld (_cw_found_count),a
	ldh a,(later_slots)
	or a
	ret z
	inc d
	ld a,d
	and #7
	ld c,a
	add a,a
	add a,a
	add a,c
	add a,a			; ten bytes a slot
	ENTRY search_page
	push hl
	FIND_SQUARE
	ld a,d
	rrca
	rrca
	rrca
	and #31
	add a,#>_cw_actor_bytes
	ld h,a
	ldh a,(later_slots)
	ld d,a
	ret
.endif

; cw_find_overlaps_twin. A: the groups. Changes every register.
; 12 cycles for an actor that the low byte of its x rules out, 18 more if that of its y does, and
; up to 130 more for any other. The low bytes are tested against a square that holds every answer.
_cw_find_overlaps::
	ld e,a
	ld a,#0xFF
	ldh (later_slots),a
search_all:
	xor a
	ld (_cw_found_count),a
	ld a,(_cw_slot_end)
	or a
	ret z
	ld d,a
	FIND_SQUARE
	ld h,#>_cw_actor_bytes
search_page:
	.irp slot,0,1,2,3,4,5,6,7
	ld l,#slot * CW_SLOT_STEP + CW_AT_X
	ld a,(hl)
	sub b
	cp c
	call c,look_closer
	dec d
	ret z
	.endm
	inc h
	jr search_page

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
	ldh a,(corner_y)
	add a,(hl)
	cp c
	ret nc
	STEP CW_AT_GROUPS-CW_AT_Y
	ld a,(hl+)
	and e
	ret z
	ldh a,(own_kind)
	cp (hl)
	jr nz,2$
	ldh a,(later_slots)
	cp d
	ret c
2$:	push bc
	STEP CW_AT_Y-CW_AT_KIND
	TEST_AXIS _cw_query_y,_cw_query_height,1$
	STEP CW_AT_X-CW_AT_HEIGHT
	TEST_AXIS _cw_query_x,_cw_query_width,1$
	APPEND _cw_found,_cw_found_count
1$:	pop bc
	ret

; Gives in `high` and `low` the negative of the word at `from`. Changes A and HL.
	.macro NEGATE from,high,low
	ld hl,#from
	xor a
	sub (hl)
	ld low,a
	inc hl
	sbc a,a
	sub (hl)
	ld high,a
	.endm

; The last pixel of the stage along an axis, from its first, but at most 255.
	.macro FIND_LAST size,last,?small
	ld hl,#size
	ld a,(hl+)
	dec a
	ld e,a
	ld a,(hl)
	or a
	ld a,e
	jr z,small
	ld a,#255
small:	ldh (last),a
	.endm

; cw_find_strays_twin. Changes every register. 75 cycles, 44 for an actor whose top left pixel is on
; the stage and within 256 px of its corner, and 60 to 150 for another.
;
; BC is minus the stage's y, and D the low byte of minus its x.
_cw_find_strays::
	xor a
	ld (_cw_listed_count),a
	ld a,(_cw_slot_end)
	or a
	ret z
	ldh (left),a
	FIND_LAST _cw_stage_size,last_x
	FIND_LAST _cw_stage_size+2,last_y
	NEGATE _cw_stage,a,d
	ldh (corner_x),a
	NEGATE _cw_stage+2,b,c
	ld hl,#_cw_actor_bytes + CW_AT_Y
1$:	ld a,(hl+)
	add a,c
	ld e,a
	ld a,(hl)
	adc a,b
	jr nz,3$
	ldh a,(last_y)
	cp e
	jr c,3$
	STEP CW_AT_X-CW_AT_Y-1
	ld a,(hl+)
	add a,d
	ld e,a
	ldh a,(corner_x)
	adc a,(hl)
	jr nz,3$
	ldh a,(last_x)
	cp e
	jr c,3$
2$:	ldh a,(left)
	dec a
	ret z
	ldh (left),a
	STEP CW_SLOT_STEP+CW_AT_Y-CW_AT_X-1
	jr nc,1$
	inc h
	jr 1$

3$:	ld a,l
	and #-CW_SLOT_STEP
	ld l,a
	bit 7,(hl)		; CW_IS_LIVE
	call nz,list_if_astray
	STEP CW_AT_X+1
	jr 2$

; Goes to `astray` unless the pixel at HL, with the reach of kind E, is on the stage along an axis.
; Changes A, BC and HL.
	.macro TEST_REACH axis,before,after,?early,?fine
	ld a,(hl+)
	ld b,(hl)
	ld hl,#_cw_stage + axis
	sub (hl)
	ld c,a
	inc hl
	ld a,b
	sbc a,(hl)
	ld b,a
	rla
	jr c,early
	ld hl,#_cw_stage_size + axis
	ld a,c
	sub (hl)
	ld c,a
	inc hl
	ld a,b
	sbc a,(hl)
	jr c,fine
	jr nz,astray
	ld a,e
	ENTRY before
	ld a,c
	cp (hl)
	jr c,fine
	jr astray
early:	inc b
	jr nz,astray
	ld a,e
	ENTRY after
	ld a,c
	add a,(hl)
	jr nc,astray
fine:
	.endm

; HL: at FLAGS. Changes A and E.
list_if_astray:
	push bc
	push hl
	STEP CW_AT_KIND
	ld e,(hl)
	STEP CW_AT_Y-CW_AT_KIND
	TEST_REACH 2,_cw_kind_above,_cw_kind_below
	pop hl
	push hl
	STEP CW_AT_X
	TEST_REACH 0,_cw_kind_left,_cw_kind_right
	pop hl
	pop bc
	ret
astray:	pop hl
	ld b,d
	ldh a,(left)
	ld d,a
	APPEND _cw_listed,_cw_listed_count
	ld d,b
	pop bc
	ret
