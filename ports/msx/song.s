; cw_advance_sound_twin (engine/sound.h). Changes AF, BC, DE and HL. Each voice has its own copy of
; the code, since a fixed address costs half of what IX does.
;
; About 550 cycles, 450 more for each voice whose shape moves on, and 400 more for each new note.

        .include "msx.inc"

        .if CW_USES_SOUND

LEAD            = CW_SOUND_VOICES + CW_LEAD * CW_VOICE_SIZE
HARMONY         = CW_SOUND_VOICES + CW_HARMONY * CW_VOICE_SIZE
BASS            = CW_SOUND_VOICES + CW_BASS * CW_VOICE_SIZE

        .macro follow_address
        ld a, (hl)
        inc hl
        ld h, (hl)
        ld l, a
        .endm

        .macro step_voice voice, ?note, ?onward, ?not_jump, ?follow, ?unbent, ?done, ?order
        ld hl, #_cw_sound + voice + CW_VOICE_LEFT
        dec (hl)
        jr z, note
        ld hl, #_cw_sound + voice + CW_VOICE_HOLD
        dec (hl)
        jr nz, done
        ld hl, (_cw_sound + voice + CW_VOICE_NEXT)
        jr follow

order:  cp a, #CW_SHAPE_STAY
        jr z, done
        jr c, not_jump
        follow_address
        jr follow
not_jump:
        .rept 4
        add a, a
        .endm
        ld (_cw_sound + voice + CW_VOICE_TIMBRE), a
        jr follow

note:   ld hl, (_cw_sound + voice + CW_VOICE_SCORE)
        ld de, #_cw_sound + voice + CW_VOICE_LENGTH
        call take_note
        ld (_cw_sound + voice + CW_VOICE_NOTE), a
        ld a, (_cw_sound + voice + CW_VOICE_PHRASE_LEFT)
        sub a, #1
        jr c, onward
        ld (_cw_sound + voice + CW_VOICE_PHRASE_LEFT), a
        jr nz, onward
        ld hl, (_cw_sound + voice + CW_VOICE_RESUME)
onward: ld (_cw_sound + voice + CW_VOICE_SCORE), hl
        ld a, (de)
        ld (_cw_sound + voice + CW_VOICE_LEFT), a
        xor a, a
        ld (_cw_sound + voice + CW_VOICE_TIMBRE), a
        ld a, #CW_UNBENT
        ld (_cw_sound + voice + CW_VOICE_BEND), a
        ld hl, (_cw_sound + voice + CW_VOICE_SHAPE)

follow: ld a, (hl)
        inc hl
        cp a, #CW_SHAPE_HOLD
        jr c, order
        ld b, a
        and a, #CW_LOUDEST
        ld (_cw_sound + voice + CW_VOICE_VOLUME), a
        bit 4, b                ; CW_SHAPE_BENDS
        jr z, unbent
        ld a, (hl)
        inc hl
        ld (_cw_sound + voice + CW_VOICE_BEND), a
unbent: ld (_cw_sound + voice + CW_VOICE_NEXT), hl
        ld a, b
        rlca
        rlca
        rlca
        and a, #7
        ld (_cw_sound + voice + CW_VOICE_HOLD), a
        ld a, #1
        ld (_cw_sound + voice + CW_VOICE_CHANGED), a
done:
        .endm

        .macro mix_if_changed voice
        ld a, (_cw_sound + voice + CW_VOICE_CHANGED)
        or a, a
        ld hl, #_cw_sound + voice + CW_VOICE_TIMBRE
        call nz, mix
        .endm

        .area _CODE

_cw_advance_sound::
        ld a, (_cw_bank)
        push af
        .if CW_USES_SONGS
        ld a, (_cw_sound + CW_SOUND_PLAYING)
        or a, a
        call nz, advance_song
        .endif
        ld a, (_cw_sound + CW_SOUND_SOUNDS_BANK)
        show_bank
        .if CW_USES_SONGS
        mix_if_changed LEAD
        mix_if_changed BASS
        .endif
        .if CW_USES_EFFECTS
        ld hl, #_cw_sound + HARMONY + CW_VOICE_EFFECT_LEFT
        ld a, (hl)
        or a, a
        jr nz, play_effect
        .endif
mix_harmony:
        mix_if_changed HARMONY
mixed:  pop af
        show_bank
        ret

        .if CW_USES_EFFECTS
play_effect:
        ld a, #1
        ld (_cw_sound + HARMONY + CW_VOICE_CHANGED), a
        dec (hl)
        jr z, mix_harmony
        ld hl, (_cw_sound + HARMONY + CW_VOICE_EFFECT)
        ld de, #_cw_sound + HARMONY + CW_VOICE_CONTROL
        ldi
        ldi
        ldi
        ld (_cw_sound + HARMONY + CW_VOICE_EFFECT), hl
        jr mixed
        .endif

; HL: a voice's timbre.
mix:    ld b, (hl)
        inc hl
        ld a, (_cw_sound + CW_SOUND_QUIET)
        ld c, a
        ld a, (hl)
        inc hl
        ld e, (hl)              ; the bend
        inc hl
        ld d, (hl)              ; the note
        inc hl
        inc hl
        ld (hl), b
        .if CW_USES_SONGS
        sub a, c
        ret c
        ret z
        or a, b
        ld (hl), a
        inc hl
        ex de, hl
        ld c, l
        ld l, h
        ld h, #0
        ld b, h
        add hl, hl
        add hl, hl
        add hl, hl
        add hl, bc
        add hl, hl
        ld bc, (_cw_sound + CW_SOUND_PITCHES)
        add hl, bc
        ldi
        ldi
        .endif
        ret

        .if CW_USES_SONGS
advance_song:
        ld a, (_cw_sound + CW_SOUND_SONG_BANK)
        show_bank
        ld hl, (_cw_sound + CW_SOUND_PHASE)
        ld de, (_cw_sound + CW_SOUND_FRACTION)
        add hl, de
        ld (_cw_sound + CW_SOUND_PHASE), hl
        ld a, (_cw_sound + CW_SOUND_WHOLE)
        adc a, #0
        jp z, fade
step:   push af
        step_voice LEAD
        step_voice HARMONY
        step_voice BASS
        pop af
        dec a
        jp nz, step

fade:   ld hl, #_cw_sound + CW_SOUND_FADE_PERIOD
        ld a, (hl)
        or a, a
        ret z
        inc hl
        dec (hl)
        ret nz
        ld (hl), a
        ld a, #1
        .irp voice, LEAD, HARMONY, BASS
        ld (_cw_sound + voice + CW_VOICE_CHANGED), a
        .endm
        inc hl
        inc (hl)
        ld a, (hl)
        cp a, #CW_LOUDEST
        ret c
        xor a, a
        ld (_cw_sound + CW_SOUND_PLAYING), a
        ret

; Reads a score from HL as far as a note, which it gives in A. DE is the voice's gesture, and is kept.
take_note:
        ld a, (hl)
        inc hl
        cp a, #CW_SCORE_GESTURE
        ret c
        push de
        jr z, own_gesture
        sub a, #CW_SCORE_COMMON
        jr c, go_elsewhere
        push hl
        ld hl, (_cw_sound + CW_SOUND_GESTURES)
        ld c, a
        ld b, #0
        .rept CW_GESTURE_SIZE
        add hl, bc
        .endm
        .rept CW_GESTURE_SIZE
        ldi
        .endm
        pop hl
; A note always follows a gesture.
after_gesture:
        pop de
        ld a, (hl)
        inc hl
        ret

own_gesture:
        .rept CW_GESTURE_SIZE
        ldi
        .endm
        jr after_gesture

go_elsewhere:
        cp a, #CW_SCORE_JUMP - CW_SCORE_COMMON
        jr z, 1$
        ld a, (hl)
        inc hl
        ex de, hl
        ld c, e
        ld b, d
        inc bc
        inc bc
        dec hl
        ld (hl), b              ; CW_VOICE_RESUME
        dec hl
        ld (hl), c
        dec hl
        dec hl
        dec hl
        ld (hl), a              ; CW_VOICE_PHRASE_LEFT
        ex de, hl
1$:     pop de
        follow_address
        jr take_note
        .endif

        .endif
