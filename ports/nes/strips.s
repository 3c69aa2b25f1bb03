; Map streaming: works out a row or a column of blocks (strips.c has the twins, strips.h the terms).

        .include "nes.inc"
        .import _nes_layout, _nes_blocks, _nes_block_count, _nes_ring_rows
        .import _nes_strip_x, _nes_strip_y, _nes_strip_ring_row
        .import _nes_strip_first, _nes_strip_second, _nes_strip_palettes, _nes_attributes
        .export _nes_fill_row, _nes_fill_column, _nes_colour_row, _nes_colour_column

        .segment "FAST": zeropage
tables: .res 2 * 5              ; of the blocks: first, second, lower first, lower second, palette

entry = ptr1                    ; in the layout's table of rows
row   = ptr2
along = ptr3                    ; bytes from the start of a row
end   = tmp1
page  = tmp2
mask  = tmp3

; A block's number waits in its own place in the strip until it is looked up.
NUMBER_LOW  = _nes_strip_palettes
NUMBER_HIGH = _nes_strip_first

        .segment "CODE"

; Sets `entry` for nes_strip_y and `along` for nes_strip_x.
.proc find_start
        lda _nes_strip_y
        asl
        tax
        lda _nes_strip_y+1
        rol
        tay
        txa
        adc _nes_strip_y
        tax
        tya
        adc _nes_strip_y+1
        tay
        txa
        adc _nes_layout
        sta entry
        tya
        adc _nes_layout+1
        sta entry+1
        lda _nes_strip_x
    .if ::CW_NES_WIDE_BLOCKS
        asl
    .endif
        sta along
        lda _nes_strip_x+1
    .if ::CW_NES_WIDE_BLOCKS
        rol
    .endif
        sta along+1
        rts
.endproc

; Points `row` at the first block of the entry at offset Y, shows its bank, and adds 3 to Y.
.macro find_row
        lda _nes_layout+2
        need_bank
        clc
        lda (entry),y
        adc along
        sta row
        iny
        lda (entry),y
        adc along+1
        sta row+1
        iny
        lda (entry),y
        need_bank
        iny
.endmacro

.macro take_number
        lda (row),y
        sta NUMBER_LOW,x
    .if ::CW_NES_WIDE_BLOCKS
        iny
        lda (row),y
        sta NUMBER_HIGH,x
    .endif
.endmacro

; Points `tables` at the block tables, in the order that starts at table_order + X.
.proc find_tables
        lda _nes_blocks
        sta row
        lda _nes_blocks+1
        sta row+1
table:  ldy table_order,x
        lda row
        sta tables,y
        clc
        adc _nes_block_count
        sta row
        lda row+1
        sta tables+1,y
        adc _nes_block_count+1
        sta row+1
        inx
        cpy #8
        bne table
        lda _nes_blocks+2
        need_bank
        rts
table_order:
        .byte 0, 2, 4, 6, 8     ; a row takes a block's tiles across
        .byte 0, 4, 2, 6, 8     ; and a column takes them down
.endproc

; Twin: nes_fill_row_twin. Changes every register. 1,800 cycles.
.proc _nes_fill_row
        lda _cw_bank
        pha
        jsr find_start
        ldy #0
        find_row
        ldy #0
        ldx #0
block:  take_number
        iny
        inx
        cpx #CW_STRIP_WIDTH
        bne block
        stx end
        ldx #0
        jsr find_tables
        ldx #0
        jmp look_up
.endproc

; Twin: nes_fill_column_twin. Changes every register. 2,600 cycles.
.proc _nes_fill_column
        lda _cw_bank
        pha
        jsr find_start
        lda _nes_ring_rows
        sta page
        clc
        adc #CW_STRIP_COLUMN
        sta end
        lda _nes_strip_ring_row
        adc #CW_STRIP_COLUMN
        tax
        ldy #0
block:  find_row
        sty mask
        ldy #0
        take_number
        ldy mask
        inx
        cpx end
        bne :+
        ldx #CW_STRIP_COLUMN
:       dec page
        bne block
        ldx #5
        jsr find_tables
        ldx #CW_STRIP_COLUMN
.endproc

; Turns the numbers from X up to `end` into tiles and palettes, and shows the bank on the stack.
.proc look_up
    .if ::CW_NES_WIDE_BLOCKS
        lda #0
        sta page
    .endif
block:
    .if ::CW_NES_WIDE_BLOCKS
        lda NUMBER_HIGH,x
        cmp page
        beq there
        tay
        sec
        sbc page
        sty page
        tay
      .repeat 5, table
        tya
        clc
        adc tables + 2 * table + 1
        sta tables + 2 * table + 1
      .endrepeat
there:
    .endif
        ldy NUMBER_LOW,x
        lda (tables),y
        sta _nes_strip_first,x
        lda (tables+2),y
        sta _nes_strip_second,x
        lda (tables+4),y
        sta _nes_strip_first+CW_STRIP_LOWER,x
        lda (tables+6),y
        sta _nes_strip_second+CW_STRIP_LOWER,x
        lda (tables+8),y
        sta _nes_strip_palettes,x
        inx
        cpx end
        bne block
        pla
        need_bank
        rts
.endproc

; Puts the palette of strip entry X into the `mask` bits of attribute byte Y.
.macro paint
        lda _nes_strip_palettes,x
        eor _nes_attributes,y
        and mask
        eor _nes_attributes,y
        sta _nes_attributes,y
.endmacro

; Twin: nes_colour_row_twin. Changes every register. 900 cycles.
.proc _nes_colour_row
        lda _nes_strip_ring_row
        lsr
        ldx #%00001111
        bcc :+
        ldx #%11110000
:       stx end
        asl
        asl
        asl
        asl
        sta page
        lda _nes_strip_x
        and #31
        lsr
        ora page
        tay
        lda #%00110011
        bcc :+
        lda #%11001100
:       and end
        sta mask
        ldx #0
block:  paint
        lda mask
        eor end
        sta mask
        and #%00110011
        beq :+
        iny
        tya
        and #15
        ora page
        tay
:       inx
        cpx #CW_STRIP_WIDTH
        bne block
        rts
.endproc

; Twin: nes_colour_column_twin. Changes every register. 700 cycles.
.proc _nes_colour_column
        lda _nes_ring_rows
        clc
        adc #CW_STRIP_COLUMN
        sta end
        lda _nes_strip_x
        and #31
        lsr
        tay
        lda #%00110011
        bcc :+
        lda #%11001100
:       sta page
        and #%00001111
        sta mask
        ldx #CW_STRIP_COLUMN
block:  paint
        lda mask
        eor page
        sta mask
        cmp #%00010000
        bcs :+
        tya
        adc #16
        tay
:       inx
        cpx end
        bne block
        rts
.endproc
