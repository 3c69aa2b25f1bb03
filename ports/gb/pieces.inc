; Part of sprites.s: draws a pose that is not a pair. 60 cycles, and 55 for each piece.
; B and C: the actor's place. HL: the pose's entry.

listed:	push bc
	inc h
	ld c,(hl)
	inc h
	ld b,(hl)
	inc h
	ld a,(hl)
	SET_BANK
	ld h,b
	ld l,c
.if CW_GB_STREAMS
	call find_room
	ldh (room),a
.endif
	pop bc
	ld a,(hl+)
	or a
	jr z,4$

1$:	ldh (pieces),a
	ld a,e
	cp #SPRITE_BYTES
	jr nc,4$
	ld a,(hl+)
	add a,b
	cp #PLACES_Y
	jr nc,5$
	ld (de),a
	ld a,(hl+)
	add a,c
	cp #PLACES_X
	jr nc,6$
	inc e
	ld (de),a
	inc e
.if CW_GB_STREAMS
	ldh a,(room)
	add a,(hl)
	inc hl
.else
	ld a,(hl+)
.endif
	ld (de),a
	inc e
	ld a,(hl+)
	ld (de),a
	inc e
3$:	ldh a,(pieces)
	dec a
	jr nz,1$
4$:	ld a,(_gb_poses + 2)
	SET_BANK
	jp drawn

5$:	inc hl
6$:	xor a
	ld (de),a
	inc hl
	inc hl
	jr 3$

.if CW_GB_STREAMS
; Passes a list's stream and sheet, at HL, and gives in A what to add to its tiles. Changes BC.
find_room:
	ld a,(hl+)
	ld c,(hl)
	inc hl
	ld b,(hl)
	inc hl
	inc a
	ret z
	push hl
	push de
	ld l,a
	ld h,#0
	add hl,hl
	add hl,hl
	add hl,hl
	ld de,#_gb_streams - 8
	add hl,de
	ld a,(hl)
	xor c
	ld e,a
	ld (hl),c
	inc hl
	ld a,(hl)
	xor b
	or e
	ld (hl),b
	ld de,#STREAM_ROOM - 1
	add hl,de
	ld a,(hl+)
	jr z,1$
	ld b,(hl)
	ld (hl-),a
	ld (hl),b
	ld a,b
1$:	pop de
	pop hl
	ret
.endif
