; The 6502's twins of routines in runtime.c. Each is one paragraph, and takes the place of its C.
; The arguments are in the scratch area. The first two bytes of the result are in A and X, and the
; rest are in the scratch area. They change every register.
        .importzp _cw_scratch

; Copies from the start, 16 to 19 cycles a byte.
.proc _cw_runtime_copy
        ldy #0
        ldx _cw_scratch+5
        beq rest
page:   lda (_cw_scratch+2),y
        sta (_cw_scratch),y
        iny
        bne page
        inc _cw_scratch+1
        inc _cw_scratch+3
        dex
        bne page
        beq rest
one:    lda (_cw_scratch+2),y
        sta (_cw_scratch),y
        iny
rest:   cpy _cw_scratch+4
        bne one
        rts
.endproc

; 11 cycles a byte.
.proc _cw_runtime_fill
        lda _cw_scratch+2
        ldy #0
        ldx _cw_scratch+5
        beq rest
page:   sta (_cw_scratch),y
        iny
        bne page
        inc _cw_scratch+1
        dex
        bne page
rest:   ldy _cw_scratch+4
        beq done
one:    dey
        sta (_cw_scratch),y
        bne one
done:   rts
.endproc

; At most 18 cycles for each bit of the second factor.
.proc _cw_runtime_multiply8
        lda #0
        beq next
sum:    clc
        adc _cw_scratch
double: asl _cw_scratch
next:   lsr _cw_scratch+2
        bcs sum
        bne double
        rts
.endproc

; The second factor's high byte adds only to the product's. At most 34 cycles a bit.
.proc _cw_runtime_multiply16
        lda _cw_scratch
        sta _cw_scratch+4
        lda #0
        beq next_high
sum_high:
        clc
        adc _cw_scratch+4
double_high:
        asl _cw_scratch+4
next_high:
        lsr _cw_scratch+3
        bcs sum_high
        bne double_high
        tax
        lda #0
        beq next
sum:    clc
        adc _cw_scratch
        tay
        txa
        adc _cw_scratch+1
        tax
        tya
double: asl _cw_scratch
        rol _cw_scratch+1
next:   lsr _cw_scratch+2
        bcs sum
        bne double
        rts
.endproc

; The product grows in the scratch area from byte 8, from the second factor's top byte. A byte of 0
; takes 40 cycles, and any other up to 620.
.proc _cw_runtime_multiply32
        ldx #3
        lda #0
        sta _cw_scratch+8
        sta _cw_scratch+9
        sta _cw_scratch+10
        sta _cw_scratch+11
factor: ldy #8
        lda _cw_scratch+4,x
        bne double
        ldy _cw_scratch+10
        sty _cw_scratch+11
        ldy _cw_scratch+9
        sty _cw_scratch+10
        ldy _cw_scratch+8
        sty _cw_scratch+9
        sta _cw_scratch+8
        jmp lower
double: asl _cw_scratch+8
        rol _cw_scratch+9
        rol _cw_scratch+10
        rol _cw_scratch+11
        asl _cw_scratch+4,x
        bcc next
        clc
.repeat 4, place
        lda _cw_scratch+8+place
        adc _cw_scratch+place
        sta _cw_scratch+8+place
.endrepeat
next:   dey
        bne double
lower:  dex
        bpl factor
        lda _cw_scratch+10
        sta _cw_scratch+2
        lda _cw_scratch+11
        sta _cw_scratch+3
        lda _cw_scratch+8
        ldx _cw_scratch+9
        rts
.endproc

; 30 cycles for each whole byte, and 22 for each further bit.
.proc _cw_runtime_shift_left32
        lda _cw_scratch+4
        sec
        bcs next
whole:  ldy _cw_scratch+2
        sty _cw_scratch+3
        ldy _cw_scratch+1
        sty _cw_scratch+2
        ldy _cw_scratch
        sty _cw_scratch+1
        ldy #0
        sty _cw_scratch
next:   sbc #8
        bcs whole
        and #7
        tay
        lda _cw_scratch
        bcc count
one:    asl a
        rol _cw_scratch+1
        rol _cw_scratch+2
        rol _cw_scratch+3
count:  dey
        bpl one
        ldx _cw_scratch+1
        rts
.endproc

; 30 cycles for each whole byte, and 22 for each further bit.
.proc _cw_runtime_shift_right32
        lda _cw_scratch+4
        sec
        bcs next
whole:  ldx _cw_scratch+1
        stx _cw_scratch
        ldx _cw_scratch+2
        stx _cw_scratch+1
        ldx _cw_scratch+3
        stx _cw_scratch+2
        ldx #0
        stx _cw_scratch+3
next:   sbc #8
        bcs whole
        and #7
        tay
        lda _cw_scratch
        bcc count
one:    lsr _cw_scratch+3
        ror _cw_scratch+2
        ror _cw_scratch+1
        ror a
count:  dey
        bpl one
        ldx _cw_scratch+1
        rts
.endproc
