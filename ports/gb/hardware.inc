; The Game Boy's registers, and the macros that all the port's assembly shares.
; Cycles in this port are machine cycles, four clocks each.

	.include "constants.inc"

JOYPAD		= 0xFF00
REQUESTS	= 0xFF0F
SOUND_POWER	= 0xFF26
LCD_CONTROL	= 0xFF40
LCD_STATUS	= 0xFF41
SCROLL_Y	= 0xFF42
SCROLL_X	= 0xFF43
LINE		= 0xFF44
LINE_COMPARE	= 0xFF45
SPRITE_DMA	= 0xFF46
SHADES		= 0xFF47
SPRITE_SHADES	= 0xFF48
WINDOW_Y	= 0xFF4A
WINDOW_X	= 0xFF4B
SPEED		= 0xFF4D
VIDEO_BANK	= 0xFF4F
COLOUR_INDEX	= 0xFF68	; each index is followed by its data register
SPRITE_COLOUR_INDEX = 0xFF6A
INTERRUPTS	= 0xFFFF

JOYPAD_DIRECTIONS = 0x20
JOYPAD_BUTTONS	= 0x10
JOYPAD_NOTHING	= 0x30
LCD_ON		= 0x80
LCD_SPRITES	= 0x02
LCD_SCENERY	= 0x01
STATUS_BUSY	= 0x02		; the chip is reading video memory, or soon will
STATUS_ON_LINE	= 0x40
ON_BLANK	= 0x01
ON_STATUS	= 0x02
COLOUR_STEPS	= 0x80

; The MBC5.
SAVE_GATE	= 0x0000
SAVE_OPEN	= 0x0A
ROM_BANK	= 0x2000
ROM_BANK_HIGH	= 0x3000
SAVE_BANK	= 0x4000
SAVE_RAM	= 0xA000

CELL_SIZE	= 1 << CW_CELL_SHIFT
CELL_MASK	= CELL_SIZE - 1

; Shows bank A.
	.macro SET_BANK
	ldh (_cw_bank),a
	ld (ROM_BANK),a
	.endm

	.macro SAVE_THE_BANK
	ldh a,(_cw_bank)
	push af
	.endm

	.macro RESTORE_THE_BANK
	pop af
	SET_BANK
	.endm

; Moves L by a constant, within an actor's record. Changes A.
	.macro STEP distance
	ld a,l
	add a,#distance
	ld l,a
	.endm

; Waits until video memory is free for the next 16 cycles, and leaves interrupts off. Changes A.
; A blank may end just after it is seen, but the 20 cycles of the sprite search then follow.
	.macro CLAIM_VIDEO ?busy
busy:	ei
	nop
	di
	ldh a,(LCD_STATUS)
	and #STATUS_BUSY
	jr nz,busy
	.endm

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
