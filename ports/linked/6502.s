; What the linker adds to every 6502 cartridge. The game's code includes this file, after defining
; FIRST_BANK, INITIAL_BANK and INITIAL_VALUES.

        .setcpu "6502"
        .smart on
        .autoimport on
        .macpack longbranch
        .importzp sp, sreg, regsave, regbank, tmp1, tmp2, tmp3, tmp4, ptr1, ptr2, ptr3, ptr4
        .importzp _cw_bank
        .import cw_set_bank, copydata
        .export cw_prepare, cw_far_call, cw_home_end, cw_ram_end
        .exportzp cw_fast_end

; Links a name in, whatever the size of its address.
.macro require name
        .assert name >= 0, lderror
.endmacro

        .segment "HOME_END"
cw_home_end:
        .segment "RAM_END"
cw_ram_end:
        .segment "FAST_END": zeropage
cw_fast_end:

; cc65's own stack holds only the operands of one operation.
        .segment "BSS"
        .res 24
operands_top:

        .segment "CODE"

; Sets up cc65's runtime, copies the initial values and shows the first bank. The values are runs:
; a count, an address and that many bytes. A count of 0 ends them. Changes every register.
.proc cw_prepare
        lda #<operands_top
        sta sp
        lda #>operands_top
        sta sp+1
        jsr copydata
        lda #INITIAL_BANK
        jsr cw_set_bank
        lda #<INITIAL_VALUES
        sta ptr1
        lda #>INITIAL_VALUES
        sta ptr1+1
        ldy #0
run:    jsr next
        tax
        beq done
        jsr next
        sta ptr2
        jsr next
        sta ptr2+1
copy:   jsr next
        sta (ptr2),y
        inc ptr2
        bne :+
        inc ptr2+1
:       dex
        bne copy
        beq run
done:   lda #FIRST_BANK
        jmp cw_set_bank

next:   lda (ptr1),y
        inc ptr1
        bne :+
        inc ptr1+1
:       rts
.endproc

; A trampoline is a call to here, followed by a bank and an address. This calls that function and
; returns to the trampoline's caller with the function's A and X. 3 bytes of stack.
cw_far_call:
        pla
        sta ptr1
        pla
        sta ptr1+1
        lda _cw_bank
        pha
        ldy #1
        lda (ptr1),y
        jsr cw_set_bank
        iny
        lda (ptr1),y
        sta ptr2
        iny
        lda (ptr1),y
        sta ptr2+1
        jsr jump
        tay
        pla
        jsr cw_set_bank
        tya
        rts
jump:   jmp (ptr2)

        .segment "GAME"
