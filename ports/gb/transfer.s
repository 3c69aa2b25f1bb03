; Writes to video memory between scan lines.

	.include "hardware.inc"

	.area _FAST
_gb_video_at::	.ds 2
left:		.ds 1

	.area _CODE

; Gives gb_video_at in HL. Changes A.
gb_video_address::
	ldh a,(_gb_video_at)
	ld l,a
	ldh a,(_gb_video_at + 1)
	ld h,a
	ret

; gb_put_palette and gb_put_tile. A: the byte.
_gb_put_palette::
	ld b,a
	ldh a,(_gb_is_colour)
	or a
	ret z
	ldh (VIDEO_BANK),a
	call put
	xor a
	ldh (VIDEO_BANK),a
	ret

_gb_put_tile::
	ld b,a
put:	call gb_video_address
	CLAIM_VIDEO
	ld (hl),b
	reti

; gb_load_tiles. A: the count. About two scan lines a tile, or one in colour.
_gb_load_tiles::
	ldh (left),a
	SAVE_THE_BANK
	call gb_open_source
	ld d,h
	ld e,l
	call gb_video_address
1$:	ld a,(de)
	ld b,a
	inc e
	ld a,(de)
	ld c,a
	inc e
	CLAIM_VIDEO
	ld (hl),b
	inc l
	ld (hl),c
	inc l
	ld a,(de)
	ld (hl+),a
	inc e
	ld a,(de)
	ld (hl+),a
	ei
	inc de
	ld a,l
	and #15
	jr nz,1$
	ldh a,(left)
	dec a
	ldh (left),a
	jr nz,1$
	ld a,l
	ldh (_gb_video_at),a
	ld a,h
	ldh (_gb_video_at + 1),a
	RESTORE_THE_BANK
	ret

.if CW_PANEL_ROWS
; gb_put_glyphs. A: their palette.
_gb_put_glyphs::
	ld b,a
	ldh a,(_gb_is_colour)
	or a
	jr z,2$
	ldh (VIDEO_BANK),a
	call gb_video_address
1$:	CLAIM_VIDEO
	ld a,b
	.rept 5
	ld (hl+),a
	.endm
	ei
	ld a,l
	and #31
	cp #CW_PANEL_COLUMNS
	jr nz,1$
	xor a
	ldh (VIDEO_BANK),a

2$:	ld a,(_cw_copy_to)
	ld e,a
	ld a,(_cw_copy_to + 1)
	ld d,a
	call gb_video_address
3$:	.irp register,b,c
	ld a,(de)
	inc de
	add a,#<CW_GB_FIRST_TILE
	ld register,a
	.endm
	CLAIM_VIDEO
	ld (hl),b
	inc l
	ld (hl),c
	ei
	inc l
	ld a,l
	and #31
	cp #CW_PANEL_COLUMNS
	jr nz,3$
	ret
.endif
