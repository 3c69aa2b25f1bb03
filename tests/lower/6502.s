; A port for sim65, with 32 KB of ROM and no mapper. `put` prints a byte.
        .export cw_set_bank, _put
        .exportzp _cw_bank
        .import cw_prepare, _cw_main

SIM_WRITE = $FFF7               ; takes a count in AX, and a buffer and a file on a stack of its own
SIM_EXIT = $FFF9
SIM_STACK = 0                   ; the pointer to that stack, as the file's header gives it

        .segment "FAST": zeropage
_cw_bank: .res 1

        .segment "BSS"
printed: .res 1

        .segment "HEADER"
        jmp reset

        .segment "CODE"
reset:  ldx #$FF
        txs
        lda #0
        tay
        sta 0
        ldx #$3F
page:   stx 1
clear:  sta (0), y
        iny
        bne clear
        dex
        bne page
zero:   sta 0, x
        inx
        bne zero
        jsr cw_prepare
        jsr _cw_main
        lda #10                 ; a new line, before sim65 prints the cycles
        jsr _put
        lda #0
        jmp SIM_EXIT

_put:   sta printed
        lda #<arguments
        sta SIM_STACK
        lda #>arguments
        sta SIM_STACK + 1
        lda #1
        ldx #0
        jsr SIM_WRITE
        rts
arguments: .word printed, 1

cw_set_bank:
        sta _cw_bank
        rts
