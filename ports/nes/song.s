; cw_advance_sound_twin (engine/sound.h). Changes A, X and Y, and nothing that C uses.
;
; About 330 cycles, 160 more for each voice whose shape moves on, and 150 more for each new note.

        .include "nes.inc"

.if CW_USES_SOUND
        .import _cw_sound
        .export _cw_advance_sound

.define SOUND(field) _cw_sound + field
.define VOICE(field) _cw_sound + CW_SOUND_VOICES + field
LEAD    = CW_LEAD * CW_VOICE_SIZE
HARMONY = CW_HARMONY * CW_VOICE_SIZE
BASS    = CW_BASS * CW_VOICE_SIZE
DRUMS   = CW_DRUMS * CW_VOICE_SIZE

LEFT        = VOICE CW_VOICE_LEFT
PHRASE_LEFT = VOICE CW_VOICE_PHRASE_LEFT
SCORE       = VOICE CW_VOICE_SCORE
RESUME      = VOICE CW_VOICE_RESUME
LENGTH      = VOICE CW_VOICE_LENGTH
SHAPE       = VOICE CW_VOICE_SHAPE
HOLD        = VOICE CW_VOICE_HOLD
NEXT        = VOICE CW_VOICE_NEXT
TIMBRE      = VOICE CW_VOICE_TIMBRE
VOLUME      = VOICE CW_VOICE_VOLUME
BEND        = VOICE CW_VOICE_BEND
NOTE        = VOICE CW_VOICE_NOTE
CHANGED     = VOICE CW_VOICE_CHANGED
OUTPUT      = VOICE CW_VOICE_CONTROL
PERIOD      = VOICE CW_VOICE_PERIOD
EFFECT_LEFT = VOICE CW_VOICE_EFFECT_LEFT
EFFECT      = VOICE CW_VOICE_EFFECT

        .segment "FAST": zeropage
source: .res 2
.if CW_USES_SONGS
steps:  .res 1
.endif

; In these, X is the voice.

.macro read_from field
        lda field,x
        sta source
        lda field+1,x
        sta source+1
        ldy #0
.endmacro

; Stores source + Y + the carry.
.macro keep_place field
        tya
        adc source
        sta field,x
        lda source+1
        adc #0
        sta field+1,x
.endmacro

.macro copy_three field
    .repeat 3, i
        lda (source),y
        sta field+i,x
        iny
    .endrepeat
.endmacro

.macro step_voice voice
        .local note, done
        ldx #voice
        dec LEFT + voice
        beq note
        dec HOLD + voice
        bne done
        jsr go_on
        jmp done
note:   jsr start_note
done:
.endmacro

.macro mix_voice voice
        .local song, done
    .if ::CW_USES_EFFECTS && (voice = ::HARMONY || voice = ::DRUMS)
        lda EFFECT_LEFT + voice
        beq song
        ldx #voice
        jsr play_effect
        jmp done
    .endif
song:   lda CHANGED + voice
        beq done
        ldx #voice
        jsr mix
done:
.endmacro

        .segment "CODE"

_cw_advance_sound:
        lda _cw_bank
        pha
        lda #$FF                ; no bank: the game may be half way through a switch
        sta _cw_bank
.if CW_USES_SONGS
        lda SOUND CW_SOUND_PLAYING
        beq :+
        jsr advance_song
:
.endif
        lda SOUND CW_SOUND_SOUNDS_BANK
        need_bank
.if CW_USES_SONGS
        mix_voice LEAD
        mix_voice BASS
.endif
        mix_voice HARMONY
        mix_voice DRUMS
        pla
        need_bank
        rts

.if CW_USES_EFFECTS
play_effect:
        lda #1
        sta CHANGED,x
        dec EFFECT_LEFT,x
        beq mix
        read_from EFFECT
        copy_three OUTPUT
        clc
        keep_place EFFECT
        rts
.endif

.proc mix
    .if ::CW_USES_SONGS
        lda VOLUME,x
        sec
        sbc SOUND CW_SOUND_QUIET
        bcc silent
        beq silent
        ora TIMBRE,x
        sta OUTPUT,x
        cpx #DRUMS
        beq done
        lda #0
        sta source+1
        lda NOTE,x
        asl
        asl
        rol source+1
        asl
        rol source+1
        adc BEND,x
        bcc :+
        inc source+1
:       asl
        rol source+1
        adc SOUND CW_SOUND_PITCHES
        sta source
        lda source+1
        adc SOUND CW_SOUND_PITCHES+1
        sta source+1
        ldy #0
        lda (source),y
        sta PERIOD,x
        iny
        lda (source),y
        sta PERIOD+1,x
done:   rts
    .endif
silent: lda TIMBRE,x
        sta OUTPUT,x
        rts
.endproc

.if CW_USES_SONGS
.proc advance_song
        lda SOUND CW_SOUND_SONG_BANK
        need_bank
        clc
    .repeat 2, i
        lda SOUND CW_SOUND_PHASE+i
        adc SOUND CW_SOUND_FRACTION+i
        sta SOUND CW_SOUND_PHASE+i
    .endrepeat
        lda SOUND CW_SOUND_WHOLE
        adc #0
        beq fade
        sta steps
step:   step_voice LEAD
        step_voice HARMONY
        step_voice BASS
        step_voice DRUMS
        dec steps
        bne step

fade:   lda SOUND CW_SOUND_FADE_PERIOD
        beq done
        dec SOUND CW_SOUND_FADE_WAIT
        bne done
        sta SOUND CW_SOUND_FADE_WAIT
        lda #1
    .repeat ::CW_VOICES, i
        sta CHANGED + i * CW_VOICE_SIZE
    .endrepeat
        inc SOUND CW_SOUND_QUIET
        lda SOUND CW_SOUND_QUIET
        cmp #CW_LOUDEST
        bcc done
        lda #0
        sta SOUND CW_SOUND_PLAYING
done:   rts
.endproc

; Goes on reading at the address that is at source + Y.
follow_address:
        lda (source),y
        pha
        iny
        lda (source),y
        sta source+1
        pla
        sta source
        ldy #0
        rts

go_elsewhere:
        cmp #CW_SCORE_JUMP
        beq :+
        lda (source),y
        sta PHRASE_LEFT,x
        iny
        iny
        sec
        keep_place RESUME
        dey
:       jsr follow_address
        beq take_order          ; always

; A note always follows a gesture, so the score's place can be kept before the table is read.
common_gesture:
        pha
        lda (source),y
        sta NOTE,x
        sec
        keep_place SCORE
        pla
        and #<~CW_SCORE_COMMON
        sta source
        asl
        tay
        lda SOUND CW_SOUND_GESTURES
        adc source
        sta source
        lda SOUND CW_SOUND_GESTURES+1
        adc #0
        sta source+1
        lda (source),y
        sta LENGTH,x
        iny
        lda (source),y
        sta SHAPE,x
        iny                     ; Y wraps for the last gesture
        bne :+
        inc source+1
:       lda (source),y
        sta SHAPE+1,x
        jmp count_phrase

start_note:
        read_from SCORE
take_order:
        lda (source),y
        iny
        cmp #CW_SCORE_GESTURE
        bcc same_gesture
        beq own_gesture
        cmp #CW_SCORE_COMMON
        bcs common_gesture
        jmp go_elsewhere
own_gesture:
        copy_three LENGTH
        lda (source),y
        iny
        clc
same_gesture:
        sta NOTE,x
        keep_place SCORE
count_phrase:
        lda PHRASE_LEFT,x
        beq :+
        dec PHRASE_LEFT,x
        bne :+
        lda RESUME,x
        sta SCORE,x
        lda RESUME+1,x
        sta SCORE+1,x
:       lda LENGTH,x
        sta LEFT,x
        lda #CW_UNBENT
        sta BEND,x
        read_from SHAPE
        tya
set_timbre:
        sta TIMBRE,x

follow: lda (source),y
        iny
        cmp #CW_SHAPE_HOLD
        bcc shape_order
        pha
        and #CW_SHAPE_BENDS | CW_LOUDEST
        cmp #CW_SHAPE_BENDS
        and #CW_LOUDEST
        sta VOLUME,x
        bcc :+
        lda (source),y
        iny
        sta BEND,x
        clc
:       keep_place NEXT
        pla
    .repeat 5
        lsr
    .endrepeat
        sta HOLD,x
        lda #1
        sta CHANGED,x
stay:   rts

shape_order:
        cmp #CW_SHAPE_STAY
        beq stay
        bcs :+
    .repeat 4
        asl
    .endrepeat
        bcc set_timbre          ; always
:       jsr follow_address
        beq follow              ; always

go_on:  read_from NEXT
        beq follow              ; always
.endif

.endif
