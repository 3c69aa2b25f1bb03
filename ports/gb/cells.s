; Reads the map's cells.

	.include "hardware.inc"

	.area _FAST
columns:	.ds 1
rows:		.ds 1
.if CW_USES_CELL_CHANGES
row_hash:	.ds 1
.endif

	.area _CODE

; Turns A, one less than a length, into the cells that it spans from the pixel `low`. Changes H.
	.macro COUNT_CELLS low
	ld h,a
	ld a,low
	and #CELL_MASK
	add a,h
	and #~CELL_MASK
	swap a
.ifeq CW_CELL_SHIFT - 3
	rlca
.endif
	inc a
	.endm

; cw_cells_under_twin. Changes every register. 130 cycles, 60 for each row and 7 for each cell.
_cw_cells_under::
	SAVE_THE_BANK
	ld hl,#_cw_query_x
	ld a,(hl+)
	ld e,a
	ld d,(hl)
	ld hl,#_cw_query_y
	ld a,(hl+)
	ld c,a
	ld b,(hl)
	ld a,(_cw_query_height)
	dec a
	COUNT_CELLS c
	ld l,a
	ld a,(_cw_query_width)
	dec a
	call scan_rows
	RESTORE_THE_BANK
	ld a,c
	ret

; These give the cells along a line in A and C. BC: where it lies. DE: where it starts. A: its length
; less one. They change every register, and the bank.
gb_scan_column::
	COUNT_CELLS e
	ld l,a
	ld a,c
	ld c,e
	ld e,a
	ld a,b
	ld b,d
	ld d,a
	ld a,#1
	jr scan

gb_scan_row::
	ld l,#1
scan_rows:
	COUNT_CELLS e

; A columns from x = DE, in L rows from y = BC.
scan:	ldh (columns),a
	ld a,l
	ldh (rows),a
	ld a,e
	.rept CW_CELL_SHIFT
	sra d
	rra
	.endm
	ld e,a
	ld a,c
	and #~CELL_MASK
.if CW_USES_CELL_CHANGES
	ld c,a
.ifeq CW_CELL_SHIFT - 3
	add a,a
.endif
	ldh (row_hash),a
	ld a,c
.endif
	.rept CW_CELL_SHIFT - 2
	sra b
	rra
	.endm
	ld hl,#_cw_cell_rows
	add a,(hl)
	inc hl
	ld h,(hl)
	ld l,a
	ld a,b
	adc a,h
	ld h,a
	ld c,#0

1$:	ld a,(_cw_cell_rows + 2)
	SET_BANK
	ld a,(hl+)
	add a,e
	ld b,a
	ld a,(hl+)
	adc a,d
	push hl
	ld l,(hl)
	ld h,a
	ld a,l
	SET_BANK
	ld l,b
	ldh a,(columns)
	ld b,a
.if CW_USES_CELL_CHANGES
	push de
2$:	ld a,e
	and #15
	ld d,a
	ldh a,(row_hash)
	or d
	ld d,(hl)
	inc hl
	push hl
	add a,#<_cw_changes_near
	ld l,a
	adc a,#>_cw_changes_near
	sub l
	ld h,a
	ld a,(hl)
	pop hl
	or a
	ld a,d
	jr z,3$
	ld a,#CW_CELL_CHANGED
3$:	or c
	ld c,a
	inc e
	dec b
	jr nz,2$
	pop de
	ldh a,(row_hash)
	add a,#16
	ldh (row_hash),a
.else
	ld a,c
2$:	or (hl)
	inc hl
	dec b
	jr nz,2$
	ld c,a
.endif
	pop hl
	ldh a,(rows)
	dec a
	jr z,4$
	ldh (rows),a
	inc hl
	inc hl
	jr 1$
4$:	ld a,c
	ret
