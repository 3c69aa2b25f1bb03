; Banks, saves and the pad.

	.include "hardware.inc"

	.area _FAST
_cw_bank::
	.ds 1

	.area _CODE
cw_set_bank::
	SET_BANK
	ret

; cw_port_copy. A: the count. 10 cycles a byte.
_cw_port_copy::
	ld c,a
	SAVE_THE_BANK
	call gb_open_source
	call copy_to_ram
	RESTORE_THE_BANK
	ret

; Shows the bank of cw_copy_from, and gives its address in HL. Changes A.
gb_open_source::
	ld hl,#_cw_copy_from + 2
	ld a,(hl-)
	SET_BANK
	ld a,(hl-)
	ld l,(hl)
	ld h,a
	ret

; Copies C bytes from HL to cw_copy_to.
copy_to_ram:
	ld a,(_cw_copy_to)
	ld e,a
	ld a,(_cw_copy_to + 1)
	ld d,a
1$:	ld a,(hl+)
	ld (de),a
	inc de
	dec c
	jr nz,1$
	ret

.if CW_USES_SAVES
; The battery RAM is open only during a call, which protects it when the power goes.
_cw_port_read_save::
	call open_save
	call copy_to_ram
	jr close_save

_cw_port_write_save::
	call open_save
	ld a,(_cw_copy_to)
	ld e,a
	ld a,(_cw_copy_to + 1)
	ld d,a
1$:	ld a,(de)
	ld (hl+),a
	inc de
	dec c
	jr nz,1$
close_save:
	xor a
	ld (SAVE_GATE),a
	ret

; Moves the count from A to C, and gives the address of cw_save_at in HL.
open_save:
	ld c,a
	ld a,#SAVE_OPEN
	ld (SAVE_GATE),a
	ld hl,#_cw_save_at
	ld a,(hl+)
	ld h,(hl)
	ld l,a
	ld de,#SAVE_RAM
	add hl,de
	ret
.endif

; cw_port_pad. A: the pad. The lines take a few reads to settle.
_cw_port_pad::
	or a
	ld a,#0
	ret nz
	ld a,#JOYPAD_DIRECTIONS
	ldh (JOYPAD),a
	ldh a,(JOYPAD)
	ldh a,(JOYPAD)
	and #0x0F
	ld b,a
	ld a,#JOYPAD_BUTTONS
	ldh (JOYPAD),a
	.rept 6
	ldh a,(JOYPAD)
	.endm
	and #0x0F
	swap a
	or b
	cpl
	ld b,a
	ld a,#JOYPAD_NOTHING
	ldh (JOYPAD),a
	ld a,b
	ret
