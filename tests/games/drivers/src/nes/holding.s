        .include "nes.inc"
        .export _hold_interrupts, _allow_interrupts

        .segment "CODE"
_hold_interrupts:
        lda #CONTROL & $7F
        sta PPU_CONTROL
        rts

_allow_interrupts:
        bit PPU_STATUS          ; or one would come at once, in the middle of a blank
        lda #CONTROL
        sta PPU_CONTROL
        rts
