; Reads the map's cells.

	.include "hardware.inc"

	.area _FAST
left:	.ds 1
found:	.ds 1
.if CW_USES_CELL_CHANGES
hash:	.ds 1
.endif

	.area _CODE

; Turns x in DE into a column, and y in BC into the address of its row's entry, in HL. Shows the
; bank of the entries.
	.macro LOCATE
	ld a,e
	.rept CW_CELL_SHIFT
	sra d
	rra
	.endm
	ld e,a
.if CW_USES_CELL_CHANGES
	ld a,c
.ifeq CW_CELL_SHIFT - 3
	add a,a
.endif
	xor e
	and #0xF0
	xor e
	ldh (hash),a
.endif
	ld a,c
	and #~CELL_MASK
	.rept CW_CELL_SHIFT - 2
	sra b
	rra
	.endm
	ld hl,#_cw_cell_rows
	add a,(hl)
	ld c,a
	inc hl
	ld a,(hl+)
	adc a,b
	ld b,(hl)
	ld h,a
	ld l,c
	ld a,b
	SET_BANK
	.endm

; Gives in BC the address of column DE in the row whose entry is at HL, and leaves HL at its bank.
	.macro FIND_CELL
	ld a,(hl+)
	add a,e
	ld c,a
	ld a,(hl+)
	adc a,d
	ld b,a
	.endm

; cw_cells_under_twin. Changes every register. 100 cycles, 125 for each row and 8 for each cell.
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
	COUNT_CELLS e
	ld h,a
	xor a
1$:	ldh (found),a
	push hl
	push de
	push bc
	ld a,h
	call gb_scan_row
	pop hl
	ld bc,#CELL_SIZE
	add hl,bc
	ld b,h
	ld c,l
	ld l,a
	ldh a,(found)
	or l
	pop de
	pop hl
	dec l
	jr nz,1$
	ld c,a
	RESTORE_THE_BANK
	ld a,c
	ret

; These two give in A the OR of A cells, from the one at pixel DE, BC. They change every register,
; and the bank.

gb_scan_row::
	ldh (left),a
	LOCATE
	FIND_CELL
	ld a,(hl)
	SET_BANK
	ld h,b
	ld l,c
	ldh a,(left)
	ld b,a
.if CW_USES_CELL_CHANGES
	ld c,#0
	ldh a,(hash)
	ld e,a
1$:	ld a,e
	add a,#<_cw_changes_near
	push hl
	call changes_at
	pop hl
	ld a,(hl+)
	jr z,2$
	ld a,#CW_CELL_CHANGED
2$:	or c
	ld c,a
	swap e
	ld a,e
	add a,#0x10
	swap a
	ld e,a
	dec b
	jr nz,1$
	ld a,c
.else
	xor a
1$:	or (hl)
	inc hl
	dec b
	jr nz,1$
.endif
	ret

gb_scan_column::
	ldh (left),a
	xor a
	ldh (found),a
	LOCATE
1$:	FIND_CELL
	ldh a,(_cw_bank)
	cp (hl)
	jr nz,5$
	ld a,(bc)
2$:
.if CW_USES_CELL_CHANGES
	ld c,a
	push hl
	ldh a,(hash)
	ld b,a
	add a,#0x10
	ldh (hash),a
	ld a,b
	add a,#<_cw_changes_near
	call changes_at
	pop hl
	ld a,c
	jr z,6$
	ld a,#CW_CELL_CHANGED
6$:
.endif
	or a
	jr nz,4$
3$:	inc hl
	inc hl
	ldh a,(left)
	dec a
	ldh (left),a
	jr nz,1$
	ldh a,(found)
	ret

4$:	ld c,a
	ldh a,(found)
	or c
	ldh (found),a
	jr 3$

	; The row is not in the bank of the entries.
5$:	push af
	ld a,(hl)
	SET_BANK
	ld a,(bc)
	ld c,a
	RESTORE_THE_BANK
	ld a,c
	jr 2$

.if CW_USES_CELL_CHANGES
; Sets Z if there are no changes at a hash. A and the carry: its sum with the table's low byte.
changes_at:
	ld l,a
	adc a,#>_cw_changes_near
	sub l
	ld h,a
	ld a,(hl)
	or a
	ret
.endif
