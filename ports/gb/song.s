; cw_advance_sound_twin (engine/sound.h). Changes every register.
;
; About 200 cycles, 120 more for each voice whose shape moves on, and 130 more for each new note.

	.include "hardware.inc"

.if CW_USES_SOUND

LEAD		= CW_SOUND_VOICES + CW_LEAD * CW_VOICE_SIZE
HARMONY		= CW_SOUND_VOICES + CW_HARMONY * CW_VOICE_SIZE
BASS		= CW_SOUND_VOICES + CW_BASS * CW_VOICE_SIZE
DRUMS		= CW_SOUND_VOICES + CW_DRUMS * CW_VOICE_SIZE

; Reads a word at HL into DE, and passes it.
	.macro TAKE_DE
	ld a,(hl+)
	ld e,a
	ld a,(hl+)
	ld d,a
	.endm

; Goes on reading at the address that is at DE. Changes A and B.
	.macro FOLLOW_ADDRESS
	ld a,(de)
	ld b,a
	inc de
	ld a,(de)
	ld d,a
	ld e,b
	.endm

	.macro STEP_VOICE voice,?note,?done
	ld hl,#_cw_sound + voice + CW_VOICE_LEFT
	dec (hl)
	jr z,note
	ld hl,#_cw_sound + voice + CW_VOICE_HOLD
	dec (hl)
	call z,go_on
	jr done
note:	call start_note
done:
	.endm

	.macro MIX voice,routine,?done
	ld a,(_cw_sound + voice + CW_VOICE_CHANGED)
	or a
	jr z,done
	ld hl,#_cw_sound + voice + CW_VOICE_TIMBRE
	call routine
done:
	.endm

	.macro MIX_OR_BORROW voice,routine,?song,?done
.if CW_USES_EFFECTS
	ld a,(_cw_sound + voice + CW_VOICE_EFFECT_LEFT)
	or a
	jr z,song
	ld hl,#_cw_sound + voice + CW_VOICE_EFFECT_LEFT
	call play_effect
	jr nz,done
.endif
song:	MIX voice,routine
done:
	.endm

	.area _CODE

_cw_advance_sound::
	SAVE_THE_BANK
.if CW_USES_SONGS
	ld hl,#_cw_sound + CW_SOUND_PLAYING
	ld a,(hl+)
	or a
	call nz,advance_song
.endif
	ld a,(_cw_sound + CW_SOUND_SOUNDS_BANK)
	SET_BANK
	ld a,(_cw_sound + CW_SOUND_QUIET)
	ld c,a
.if CW_USES_SONGS
	MIX LEAD,mix
	MIX BASS,mix
.endif
	MIX_OR_BORROW HARMONY,mix
	MIX_OR_BORROW DRUMS,mix_noise
	RESTORE_THE_BANK
	ret

; HL: a voice's timbre. C: the song's quiet, which is kept.
mix:	ld a,(hl+)
	ld b,a
	ld a,(hl+)
	ld e,(hl)		; the bend
	inc hl
	ld d,(hl)		; the note
	inc hl
	inc hl
	sub c
	jr c,silent
	jr z,silent
	or b
	ld (hl+),a
	push hl
	ld l,d
	ld h,#0
	ld d,h
	add hl,hl
	add hl,hl
	add hl,hl
	add hl,de
	add hl,hl
	ld a,(_cw_sound + CW_SOUND_PITCHES)
	ld e,a
	ld a,(_cw_sound + CW_SOUND_PITCHES + 1)
	ld d,a
	add hl,de
	ld a,(hl+)
	ld d,(hl)
	pop hl
	ld (hl+),a
	ld (hl),d
	ret
silent:	ld (hl),b
	ret

mix_noise:
	ld a,(hl+)
	ld b,a
	ld a,(hl)
	sub c
	jr nc,1$
	xor a
1$:	or b
	ld (_cw_sound + DRUMS + CW_VOICE_CONTROL),a
	ret

.if CW_USES_EFFECTS
; HL: a voice's effect_left. Sets the zero flag if the effect has ended. Keeps C.
play_effect:
	dec (hl)
	inc hl
	ld a,(hl+)
	ld e,a
	ld d,(hl)
	.rept CW_VOICE_EFFECT + 1 - CW_VOICE_CHANGED
	dec hl
	.endm
	ld a,#1
	ld (hl+),a
	ret z
	.rept 3
	ld a,(de)
	inc de
	ld (hl+),a
	.endm
	inc hl
	ld a,e
	ld (hl+),a
	ld (hl),d
	ret
.endif

.if CW_USES_SONGS
; HL: the phase.
advance_song:
	ld a,(_cw_sound + CW_SOUND_SONG_BANK)
	SET_BANK
	ld a,(_cw_sound + CW_SOUND_FRACTION)
	add a,(hl)
	ld (hl+),a
	ld a,(_cw_sound + CW_SOUND_FRACTION + 1)
	adc a,(hl)
	ld (hl),a
	ld a,(_cw_sound + CW_SOUND_WHOLE)
	adc a,#0
	jr z,fade
step:	push af
	STEP_VOICE LEAD
	STEP_VOICE HARMONY
	STEP_VOICE BASS
	STEP_VOICE DRUMS
	pop af
	dec a
	jr nz,step

fade:	ld hl,#_cw_sound + CW_SOUND_FADE_PERIOD
	ld a,(hl+)
	or a
	ret z
	dec (hl)
	ret nz
	ld (hl+),a
	ld a,#1
	.irp voice,LEAD,HARMONY,BASS,DRUMS
	ld (_cw_sound + voice + CW_VOICE_CHANGED),a
	.endm
	inc (hl)
	ld a,(hl)
	cp #CW_LOUDEST
	ret c
	xor a
	ld (_cw_sound + CW_SOUND_PLAYING),a
	ret

; HL: a voice's hold.
go_on:	inc hl
	TAKE_DE
	jr follow

; A: a score's order, which DE has passed. HL: the voice's resume, which is kept.
go_elsewhere:
	cp #CW_SCORE_JUMP - CW_SCORE_COMMON
	jr z,1$
	push hl
	ld a,e
	add a,#3
	ld (hl+),a
	ld a,d
	adc a,#0
	ld (hl),a
	ld bc,#CW_VOICE_PHRASE_LEFT - CW_VOICE_RESUME - 1
	add hl,bc
	ld a,(de)
	inc de
	ld (hl),a
	pop hl
1$:	FOLLOW_ADDRESS
	jr take_order

own_gesture:
	inc hl
	inc hl
	.rept CW_GESTURE_SIZE
	ld a,(de)
	inc de
	ld (hl+),a
	.endm
	jr after_gesture

; HL: a voice.
start_note:
	inc hl
	inc hl
	TAKE_DE
take_order:
	ld a,(de)
	inc de
	cp #CW_SCORE_GESTURE
	jr c,same_gesture
	jr z,own_gesture
	sub #CW_SCORE_COMMON
	jr c,go_elsewhere
	push hl
	ld c,a
	ld b,#0
	ld hl,#_cw_sound + CW_SOUND_GESTURES
	ld a,(hl+)
	ld h,(hl)
	ld l,a
	.rept CW_GESTURE_SIZE
	add hl,bc
	.endm
	ld a,(hl+)
	ld c,(hl)
	inc hl
	ld b,(hl)
	pop hl
	inc hl
	inc hl
	ld (hl+),a
	ld a,c
	ld (hl+),a
	ld a,b
	ld (hl+),a
; A note always follows a gesture.
after_gesture:
	ld bc,#CW_VOICE_RESUME - CW_VOICE_HOLD
	add hl,bc
	ld a,(de)
	inc de
same_gesture:
	ld c,a
	dec hl
	ld a,d
	ld (hl-),a
	ld a,e
	ld (hl-),a
	ld a,(hl-)		; the phrase's notes
	or a
	call nz,count_phrase
	ld d,h
	ld e,l
	ld hl,#CW_VOICE_LENGTH
	add hl,de
	ld a,(hl+)
	ld (de),a
	TAKE_DE
	ld a,c
	ld bc,#CW_VOICE_NOTE - CW_VOICE_HOLD
	add hl,bc
	ld (hl-),a
	ld a,#CW_UNBENT
	ld (hl-),a
	dec hl
	ld (hl),b

; DE: a shape. HL: the voice's timbre.
follow:	ld a,(de)
	inc de
	cp #CW_SHAPE_HOLD
	jr c,shape_order
	ld b,a
	inc hl
	and #CW_LOUDEST
	ld (hl+),a
	bit 4,b			; CW_SHAPE_BENDS
	jr z,1$
	ld a,(de)
	inc de
	ld (hl),a
1$:	inc hl
	inc hl
	ld (hl),#1
	ld a,b
	ld bc,#CW_VOICE_NEXT + 1 - CW_VOICE_CHANGED
	add hl,bc
	ld (hl),d
	dec hl
	ld (hl),e
	dec hl
	swap a
	rrca
	and #7
	ld (hl),a
	ret

shape_order:
	cp #CW_SHAPE_STAY
	ret z
	jr nc,1$
	swap a
	ld (hl),a
	jr follow
1$:	FOLLOW_ADDRESS
	jr follow

; HL: a voice, which is kept, as C is. A: the notes that its phrase had left.
count_phrase:
	inc hl
	dec a
	ld (hl-),a
	ret nz
	push hl
	ld de,#CW_VOICE_RESUME + 1
	add hl,de
	ld a,(hl-)
	ld e,(hl)
	dec hl
	ld (hl-),a
	ld (hl),e
	pop hl
	ret
.endif

.endif
