; The sound chip. Its envelopes, sweep and timers are not used: the driver sets every volume.

	.include "hardware.inc"

.if CW_USES_SOUND

PULSE_1		= 0xFF11	; duty, volume, and the period's two bytes
PULSE_2		= 0xFF16
WAVE_POWER	= 0xFF1A
WAVE_VOLUME	= 0xFF1C
WAVE_PERIOD	= 0xFF1D
NOISE_VOLUME	= 0xFF21
NOISE_RATE	= 0xFF22
NOISE_START	= 0xFF23
MASTER_VOLUME	= 0xFF24
PANNING		= 0xFF25
WAVE		= 0xFF30

ON		= 0x80
START		= 0x80		; in a period's high byte; only this makes a new volume count
STAY_POWERED	= 0x08		; with a volume: at 0 the channel would else switch off, and pop

; Goes on with HL at the voice's control, or jumps if it has not changed.
	.macro IF_CHANGED voice,otherwise
	ld hl,#_cw_sound + CW_SOUND_VOICES + voice * CW_VOICE_SIZE + CW_VOICE_CHANGED
	ld a,(hl)
	or a
	jr z,otherwise
	xor a
	ld (hl+),a
	.endm

; Sets the volume register at C from the control in A. Gives START in B if it was different, or 0.
	.macro SET_VOLUME ?same
	swap a
	and #0xF0
	or #STAY_POWERED
	ld d,a
	ldh a,(c)
	sub d
	jr z,same
	ld a,d
	ldh (c),a
	ld a,#START
same:	ld b,a
	.endm

	.macro SEND_PULSE voice,registers,?done
	IF_CHANGED voice,done
	ld a,(hl+)
	ldh (registers),a
	ld c,#<(registers + 1)
	SET_VOLUME
	ld a,(hl+)
	ldh (registers + 2),a
	ld a,(hl)
	or b
	ldh (registers + 3),a
done:
	.endm

	.area _CODE

gb_start_sound::
	ld a,#ON
	ldh (SOUND_POWER),a
	ld a,#STAY_POWERED
	ldh (PULSE_1 + 1),a
	ldh (PULSE_2 + 1),a
	ldh (NOISE_VOLUME),a
.if CW_USES_SONGS
	ld hl,#WAVE
	ld a,#0x01		; a triangle, two points a byte
1$:	ld (hl+),a
	add a,#0x22
	bit 3,l
	jr z,1$
	ld a,#0xFE
2$:	ld (hl+),a
	sub #0x22
	bit 3,l
	jr nz,2$
	ld a,#ON
	ldh (WAVE_POWER),a
	ldh (WAVE_PERIOD + 1),a
.endif
	ld a,#0x77
	ldh (MASTER_VOLUME),a
	ld a,#0xFF
	ldh (PANNING),a
	ret

gb_play_sound::
	call _cw_advance_sound
; engine/sound.h. 40 cycles, and 40 for each voice that has changed.
_cw_port_send_sound::
	SEND_PULSE CW_HARMONY,PULSE_2
.if CW_USES_SONGS
	SEND_PULSE CW_LEAD,PULSE_1
	IF_CHANGED CW_BASS,send_drums
	ld a,(hl+)
	or a
	jr z,set_wave
	ld b,a
	ld a,#0x20		; full
	bit 3,b
	jr nz,set_wave
	add a,a			; half
	bit 2,b
	jr nz,set_wave
	ld a,#0x60		; a quarter
set_wave:
	ldh (WAVE_VOLUME),a
	ld a,(hl+)
	ldh (WAVE_PERIOD),a
	ld a,(hl)
	ldh (WAVE_PERIOD + 1),a
.endif
send_drums:
	IF_CHANGED CW_DRUMS,sent
	ld a,(hl)		; the timbre's low bit gives a divider of 2 or 3, and the rest a shift
	rrca
	and #0x70
	bit 4,(hl)
	jr z,1$
	inc a
1$:	or #2
	ldh (NOISE_RATE),a
	ld a,(hl)
	ld c,#<NOISE_VOLUME
	SET_VOLUME
	ldh (NOISE_START),a
sent:	ret

.endif
