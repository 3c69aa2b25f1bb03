; Writing rows of cards, for panel.c and scroll.c. Both start at _cw_intv_from.
        .include "intv.inc"

        .words  _cw_intv_glyphs

; Changes R0, R1 and R4. 24 cycles a card.
_cw_intv_clear::
        MVI     _cw_intv_from, R4
        CLRR    R1
@next:  MVO@    R1, R4
        DECR    R0
        BNEQ    @next
        JR      R5

        .if     CW_PANEL_ROWS
; Changes R0 to R4. 700 cycles.
        .assert CW_PANEL_COLUMNS == 20
        .code
_cw_intv_write_row::
        MOVR    R5, R3
        SLL     R0, 2
        MOVR    R0, R4
        SLL     R0, 2
        ADDR    R0, R4
        ADDI    #_cw_panel, R4
        MVI     _cw_intv_from, R5
        MVII    #_cw_intv_glyphs, R2
        .repeat CW_PANEL_COLUMNS
        MVI@    R4, R1
        ADDR    R2, R1
        MVI@    R1, R0
        MVO@    R0, R5
        .end
        JR      R3
        .end
