; Draws strips of the map. Each entry first stacks the place and the number of every block, which
; takes the map's banks, and then send_blocks unstacks them, which takes the bank of the blocks.

	.include "hardware.inc"

AREA_BLOCKS	= 0		; the offset of gb_area_entry.blocks

	.area _FAST
left:	.ds 1
entry:	.ds 2

	.area _CODE

; Stacks the place in DE, and where the tiles are of the block whose number is at HL, which it
; passes. Changes A and BC.
	.macro STACK_BLOCK
	push de
	ld a,(hl+)
	ld c,a
	ld a,(_gb_area + AREA_BLOCKS + 1)
	inc a
.if CW_GB_WIDE_BLOCKS
	add a,(hl)
	inc hl
.endif
	ld b,a
	push bc
	.endm

	.macro REPEAT_FROM start
	ldh a,(left)
	dec a
	ldh (left),a
	jr nz,start
	.endm

; gb_draw_row_twin. Changes every register. 12 blocks: about 1,350 cycles.
_gb_draw_row::
	SAVE_THE_BANK
	ld a,#CW_GB_COLUMNS
	call start_strip
	call open_row
1$:	STACK_BLOCK
	ld a,e
	add a,#2
	xor e
	and #31
	xor e
	ld e,a
	REPEAT_FROM 1$
	ld a,#CW_GB_COLUMNS
	jr send_blocks

; gb_draw_column_twin. Changes every register. 11 blocks: about 2,000 cycles.
_gb_draw_column::
	SAVE_THE_BANK
	ld a,#CW_GB_ROWS
	call start_strip
	jr 2$
1$:	ldh a,(entry)
	add a,#CW_ROW_ENTRY_SIZE
	ld l,a
	ldh a,(entry + 1)
	adc a,#0
	ld h,a
2$:	ld a,l
	ldh (entry),a
	ld a,h
	ldh (entry + 1),a
	call open_row
	STACK_BLOCK
	ld a,e
	add a,#64
	ld e,a
	jr nc,3$
	ld a,d
	inc a
	xor d
	and #3
	xor d
	ld d,a
3$:	REPEAT_FROM 1$
	ld a,#CW_GB_ROWS
	jr send_blocks

.if CW_USES_CELL_CHANGES
; gb_draw_block_twin. Changes every register. About 130 cycles.
_gb_draw_block::
	SAVE_THE_BANK
	call gb_video_address
	ld d,h
	ld e,l
	ld hl,#_gb_block
	STACK_BLOCK
	ld a,#1
.endif

; Draws A blocks from the stack, and returns from the routine that stacked them.
send_blocks:
	ldh (left),a
	ld a,(_gb_area + AREA_BLOCKS + 2)
	SET_BANK
1$:	pop hl
	ld b,(hl)
	inc h
	ld c,(hl)
	inc h
	ld d,(hl)
	inc h
	ld e,(hl)
	pop hl
	call put_block
	ldh a,(_gb_is_colour)
	or a
	call nz,colour_block
	REPEAT_FROM 1$
	RESTORE_THE_BANK
	ret

; Gives the tiles in B, C, D and E, which put_block has just written, their palettes. A is 1.
colour_block:
	ldh (VIDEO_BANK),a
	res 5,l
	push hl
	ld a,(_gb_area + AREA_BLOCKS + 1)
	ld h,a
	.irp register,b,c,d,e
	ld l,register
	ld register,(hl)
	.endm
	pop hl
	call put_block
	xor a
	ldh (VIDEO_BANK),a
	ret

; Writes B and C at HL, and D and E below them, where it leaves HL.
put_block:
	CLAIM_VIDEO
	ld (hl),b
	inc l
	ld (hl),c
	set 5,l
	ld (hl),e
	dec l
	ld (hl),d
	reti

; A: how many blocks. Gives the first one's place in DE, and its row's entry in HL.
start_strip:
	ldh (left),a
	call gb_video_address
	ld d,h
	ld e,l
	ld hl,#_gb_block_rows
	ld a,(hl+)
	ld b,(hl)
	ld c,a
	ld hl,#_gb_strip_row
	ld a,(hl+)
	ld h,(hl)
	ld l,a
	add hl,hl
	add hl,hl
	add hl,bc
	ret

; Turns HL from a row's entry into the address of gb_strip_column in it, and shows its bank.
; Changes A and BC.
open_row:
	ld a,(_gb_block_rows + 2)
	SET_BANK
	ld a,(hl+)
	ld c,a
	ld a,(hl+)
	ld b,a
	ld a,(hl)
	SET_BANK
	ld hl,#_gb_strip_column
	ld a,(hl+)
	ld h,(hl)
	ld l,a
.if CW_GB_WIDE_BLOCKS
	add hl,hl
.endif
	add hl,bc
	ret
