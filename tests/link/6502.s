; The least that a port supplies, for UxROM: a write to ROM chooses the bank.
        .export cw_set_bank
        .exportzp _cw_bank
        .import cw_prepare, _cw_main

        .segment "FAST": zeropage
_cw_bank: .res 1

        .segment "CODE"
reset:  sei
        ldx #$FF
        txs
        lda #0
        tax
clear:  .repeat 8, page
        sta page * 256, x
        .endrepeat
        inx
        bne clear
        jsr cw_prepare
        jmp _cw_main

cw_set_bank:
        sta _cw_bank
        sta all_ones
        rts
all_ones: .byte $FF

        .segment "HEADER"
        .word reset, reset, reset
