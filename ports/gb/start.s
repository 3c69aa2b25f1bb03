; The vectors and start-up. The tool fills in the cartridge header.

	.include "hardware.inc"

RAM		= 0xC000
RAM_END		= 0xE000
HIGH_RAM	= 0xFF80
COLOUR_MODEL	= 0x11		; what a Game Boy Color's boot ROM leaves in A

	.area _HEADER (ABS)
	.org 0x40
	jp gb_on_blank
.if CW_PANEL_ROWS
	.org 0x48
	jp gb_on_line
.endif
	.org 0x100
	nop
	jp start

	.area _PAGES
	.bndry 256
_cw_actor_bytes::
	.ds CW_SLOTS * CW_SLOT_STEP

	.area _FAST
_gb_is_colour::
	.ds 1

	.area _CODE
start:
	di
	ld sp,#RAM_END
	ld e,#0
	cp #COLOUR_MODEL
	jr nz,1$
	inc e

	; Stopping the screen outside the vertical blank can harm it.
1$:	ldh a,(LCD_CONTROL)
	and #LCD_ON
	jr z,3$
2$:	ldh a,(LINE)
	cp #CW_SCREEN_HEIGHT
	jr nz,2$
3$:	xor a
	ldh (LCD_CONTROL),a
	ldh (INTERRUPTS),a
	ldh (SOUND_POWER),a
	ld (SAVE_GATE),a
	ld (ROM_BANK_HIGH),a
	ld (SAVE_BANK),a

	ld hl,#RAM
4$:	xor a
	.rept 8
	ld (hl+),a
	.endm
	ld a,h
	cp #>RAM_END
	jr nz,4$
	ld hl,#HIGH_RAM
	xor a
5$:	ld (hl+),a
	cp l
	jr nz,5$

	ld a,e
	ldh (_gb_is_colour),a
	or a
	call nz,start_colour
	call cw_prepare
.if CW_USES_SOUND
	call gb_start_sound
.endif
	call gb_start_screen
	jp _cw_main

; Doubles the speed, and makes every palette black.
start_colour:
	xor a
	ldh (VIDEO_BANK),a
	ldh a,(SPEED)
	rla
	jr c,1$
	ld a,#JOYPAD_NOTHING
	ldh (JOYPAD),a
	ld a,#1
	ldh (SPEED),a
	stop
1$:	ld a,#COLOUR_STEPS
	ldh (COLOUR_INDEX),a
	ldh (SPRITE_COLOUR_INDEX),a
	xor a
	ld b,#64
2$:	ldh (COLOUR_INDEX + 1),a
	ldh (SPRITE_COLOUR_INDEX + 1),a
	dec b
	jr nz,2$
	ret
