; gb_draw_actors_twin. Changes every register.
; 143 cycles for an actor that is a pair of sprites, and 35 to 55 for one that is off the screen.
;
; An actor is first placed in 16 bits, in a range that is wider than the screen by the spread of the
; pieces. Outside it nothing can show. Inside it a byte is enough for each piece, and none wraps.
; HL walks the records, and DE the sprites.

	.include "hardware.inc"

; The chip counts from a sprite that is just off the screen. These are just off the other side.
PLACES_X	= CW_SCREEN_WIDTH + 8
PLACES_Y	= CW_SCREEN_HEIGHT + 16
SPRITE_BYTES	= CW_GB_SPRITES * 4
POSE_BIT	= 4		; of L: from FLAGS to POSE
STREAM_ROOM	= 4		; the offset of gb_stream.room

	.area _PAGES
	.bndry 256
_gb_sprites::
	.ds 160

	.area _FAST
shift_y:	.ds 2		; from the map to that range
shift_x:	.ds 2
run_end:	.ds 2
first_page:	.ds 1
pieces:		.ds 1
.if CW_GB_STREAMS
room:		.ds 1
.endif

	.area _CODE

	.macro FIND_SHIFT screen,constant,shift
	ld hl,#screen
	ld a,#<(constant)
	sub (hl)
	ldh (shift),a
	inc hl
	ld a,#>(constant)
	sbc a,(hl)
	ldh (shift + 1),a
	.endm

_gb_draw_actors::
	SAVE_THE_BANK
	ld a,(_gb_poses + 2)
	SET_BANK
	ld a,(_gb_poses + 1)
	ldh (first_page),a
	FIND_SHIFT _gb_screen_y,CW_GB_BASE_Y+CW_GB_SPREAD_Y+16,shift_y
	FIND_SHIFT _gb_screen_x,CW_GB_BASE_X+CW_GB_SPREAD_X+8,shift_x
	ld de,#_gb_sprites
	call draw_all

	; Hide what the last picture used and this one does not.
	ld hl,#_gb_sprite_bytes
	ld b,(hl)
	ld (hl),e
	ld h,d
	ld a,e
	jr 2$
1$:	ld l,a
	ld (hl),#0
	add a,#4
2$:	cp b
	jr c,1$
	RESTORE_THE_BANK
	ret

draw_all:
.if CW_USES_DEPTH
	ld a,(_cw_in_order)
	or a
	jr z,2$
	ld a,(_cw_slot_end)
	or a
	ret z
	ld c,a
	ld hl,#_cw_order
1$:	ld a,(hl+)
	push hl
	push bc
	call draw_slot
	pop bc
	pop hl
	dec c
	jr nz,1$
	ret
.endif
2$:	ld a,(_cw_slot_end)
	ld c,a
	push bc
	ld a,(_cw_favoured)
	cp c
	call c,draw_slot
	pop bc
	ld a,(_gb_first_slot)
	ld b,a
	push af
	call draw_span
	pop af
	ld c,a
	ld b,#0

; Draws the slots from B up to C, but for the favourite.
draw_span:
	ld a,(_cw_favoured)
	cp b
	jr c,draw_run
	cp c
	jr nc,draw_run
	push bc
	ld c,a
	call draw_run
	pop bc
	ld a,(_cw_favoured)
	ld b,a
	inc b
	jr draw_run

; Gives in HL the address of a field of slot A.
	.macro FIND_RECORD field
	rrca
	rrca
	rrca
	ld h,a
	and #~31
	or #field
	ld l,a
	ld a,h
	and #31
	add a,#>_cw_actor_bytes
	ld h,a
	.endm

; From a record's POSE to the pose's entry on the first page. Changes A.
	.macro FIND_POSE
.if CW_GB_WIDE_POSES
	ld a,(hl+)
	ld h,(hl)
	ld l,a
	ldh a,(first_page)
	sla h
	sla h
	sla h
	add a,h
.else
	ld l,(hl)
	ldh a,(first_page)
.endif
	ld h,a
	.endm

; Adds the coordinate at HL to a shift, giving the low byte in `low` and the high byte in A.
	.macro PLACE shift,low
	ldh a,(shift)
	add a,(hl)
	ld low,a
	inc l
	ldh a,(shift + 1)
	adc a,(hl)
	.endm

; Adds the pose's anchor from a page to A and `low`. HL: the high byte of the coordinate at `field`.
	.macro ADD_ANCHOR field,page,low,?positive
	push hl
	push af
	STEP CW_AT_POSE-field-1
	FIND_POSE
	add a,#page
	ld h,a
	pop af
	ld l,(hl)
	bit 7,l
	jr z,positive
	dec a
positive:
	ld h,a
	ld a,l
	add a,low
	ld low,a
	ld a,h
	adc a,#0
	pop hl
	.endm

; Across the loop, which its options can make too long for JR.
	.macro BRANCH condition,label
.if CW_GB_ANCHORS | CW_USES_LIFT | CW_GB_WIDE_POSES
	jp condition,label
.else
	jr condition,label
.endif
	.endm

	.macro COPY_FROM_NEXT_PAGE
	inc h
	ld a,(hl)
	ld (de),a
	inc e
	.endm

; Draws slot A.
draw_slot:
	FIND_RECORD CW_AT_FLAGS
	ld a,(hl)
	rla
	ret nc
	ld a,l
	add a,#CW_SLOT_STEP + CW_AT_Y
	ldh (run_end),a
	ld a,h
	adc a,#0
	ldh (run_end + 1),a
	STEP CW_AT_Y-CW_AT_FLAGS
	jr actor

; Draws the slots from B up to C.
draw_run:
	ld a,b
	cp c
	ret nc
	ld a,c
	FIND_RECORD CW_AT_Y
	ldh (run_end + 1),a
	ld a,l
	ldh (run_end),a
	ld a,b
	FIND_RECORD CW_AT_Y

actor:	PLACE shift_y,b
.if CW_USES_LIFT
	ld c,a
	push hl
	STEP CW_AT_LIFT-CW_AT_Y-1
	ld a,b
	sub (hl)
	pop hl
	ld b,a
	ld a,c
	sbc a,#0
.endif
.if CW_GB_ANCHORS
	ADD_ANCHOR CW_AT_Y,CW_GB_POSE_ANCHOR_Y,b
.endif
	BRANCH nz,next
	ld a,b
	cp #PLACES_Y + CW_GB_SPREAD_Y
	BRANCH nc,next
	STEP CW_AT_X-CW_AT_Y-1
	PLACE shift_x,c
.if CW_GB_ANCHORS
	ADD_ANCHOR CW_AT_X,CW_GB_POSE_ANCHOR_X,c
.endif
	jr nz,next
	ld a,c
	cp #PLACES_X + CW_GB_SPREAD_X
	jr nc,next
	STEP CW_AT_FLAGS-CW_AT_X-1
	ld a,(hl)
	and #CW_IS_LIVE | CW_IS_HIDDEN
	cp #CW_IS_LIVE
	jr nz,next

	push hl
	set POSE_BIT,l
	FIND_POSE
	ld a,(hl)
	cp #CW_GB_LISTED
	jr z,listed
	add a,c
.ifgt CW_GB_SPREAD_X - CW_GB_SNUG
	cp #PLACES_X + 8
	jr nc,drawn
.endif
	ld c,a
	ld a,e
	cp #SPRITE_BYTES - 4
	jr nc,drawn
	inc h
	ld a,(hl)
	add a,b
.ifgt CW_GB_SPREAD_Y - CW_GB_SNUG
	cp #PLACES_Y
	jr nc,drawn
.endif
	ld b,a
	ld (de),a
	inc e
	ld a,c
	sub #8
	ld (de),a
	inc e
	COPY_FROM_NEXT_PAGE
	COPY_FROM_NEXT_PAGE
	ld a,b
	ld (de),a
	inc e
	ld a,c
	ld (de),a
	inc e
	COPY_FROM_NEXT_PAGE
	COPY_FROM_NEXT_PAGE
drawn:	pop hl

next:	ld a,l
	or #CW_SLOT_STEP - 1
	add a,#CW_AT_Y + 1
	ld l,a
	jr c,2$
1$:	ldh a,(run_end)
	cp l
	BRANCH nz,actor
	ldh a,(run_end + 1)
	cp h
	BRANCH nz,actor
	ret
2$:	inc h
	jr 1$

	.include "pieces.inc"
