; What checks.c cannot say in C.

	.include "hardware.inc"

	.area _CODE

; Gives 1 in A if the maps differ in a tile or a palette.
_maps_differ::
	call compare
	ret nz
	ldh a,(_gb_is_colour)
	or a
	ret z
	ldh (VIDEO_BANK),a
	call compare
	ld b,a
	xor a
	ldh (VIDEO_BANK),a
	ld a,b
	ret

_step_over_sprites::
	ld hl,#0xFE00
1$:	inc hl
	bit 7,l
	jr z,1$
	ret

compare:
	ld hl,#0x9800
	ld de,#0x9C00
1$:	CLAIM_VIDEO
	ld a,(de)
	cp (hl)
	ei
	ld a,#1
	ret nz
	inc hl
	inc de
	bit 2,h
	jr z,1$
	xor a
	ret
