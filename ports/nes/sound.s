; The sound chip. Its envelopes, sweeps and timers are not used: the driver sets every volume.

        .include "nes.inc"

.if CW_USES_SOUND
        .import _cw_sound, _cw_advance_sound
        .export nes_start_sound, nes_play_sound, _cw_port_send_sound

PULSE_1  = $4000                ; each has a control, a second control and the period's two bytes
PULSE_2  = $4004
TRIANGLE = $4008
NOISE    = $400C

STEADY       = $30              ; with a volume: no envelope and no timer
NO_SWEEP     = $08              ; with 0 here, the sweep unit silences low notes
TRIANGLE_ON  = $FF
TRIANGLE_OFF = $80              ; it stops where it is, with no click
FOUR_VOICES  = $0F

.define FIELD_OF(voice, field) _cw_sound + CW_SOUND_VOICES + voice * CW_VOICE_SIZE + field

        .segment "BSS"
high_bytes: .res 2              ; as last sent, since sending one restarts a pulse's cycle

.macro send_pulse voice, registers
        .local done
        lsr FIELD_OF voice, CW_VOICE_CHANGED
        bcc done
        lda FIELD_OF voice, CW_VOICE_CONTROL
        ora #STEADY
        sta registers
        lda FIELD_OF voice, CW_VOICE_PERIOD
        sta registers+2
        lda FIELD_OF voice, CW_VOICE_PERIOD+1
        cmp high_bytes + voice
        beq done
        sta high_bytes + voice
        sta registers+3
done:
.endmacro

        .segment "CODE"

nes_start_sound:
        lda #FOUR_VOICES
        sta APU_STATUS
        lda #STEADY
        sta PULSE_1
        sta PULSE_2
        sta NOISE
        lda #NO_SWEEP
        sta PULSE_1+1
        sta PULSE_2+1
        lda #TRIANGLE_OFF
        sta TRIANGLE
        lda #0                  ; starts each voice's timer, which then never runs out
        sta PULSE_1+3
        sta PULSE_2+3
        sta TRIANGLE+3
        sta NOISE+3
        rts

nes_play_sound:
        jsr _cw_advance_sound
; engine/sound.h. Changes A. 45 cycles, and 30 for each voice that has changed.
.proc _cw_port_send_sound
        send_pulse CW_HARMONY, PULSE_2
    .if ::CW_USES_SONGS
        send_pulse CW_LEAD, PULSE_1
        lsr FIELD_OF CW_BASS, CW_VOICE_CHANGED
        bcc drums
        lda FIELD_OF CW_BASS, CW_VOICE_CONTROL
        beq :+
        lda FIELD_OF CW_BASS, CW_VOICE_PERIOD
        sta TRIANGLE+2
        lda FIELD_OF CW_BASS, CW_VOICE_PERIOD+1
        sta TRIANGLE+3
        lda #TRIANGLE_ON
:       ora #TRIANGLE_OFF
        sta TRIANGLE
    .endif
drums:  lsr FIELD_OF CW_DRUMS, CW_VOICE_CHANGED
        bcc done
        lda FIELD_OF CW_DRUMS, CW_VOICE_CONTROL
        ora #STEADY
        sta NOISE
        lda FIELD_OF CW_DRUMS, CW_VOICE_CONTROL
    .repeat 4
        lsr
    .endrepeat
        sta NOISE+2
done:   rts
.endproc

.endif
