; The hot loops that only look (engine/hot_search.c).

        .include "nes.inc"
        .import _cw_query_x, _cw_query_y, _cw_query_width, _cw_query_height
        .import _cw_found, _cw_found_count, _cw_listed, _cw_listed_count, _cw_cell_rows
        .import _cw_changes_near
        .export _cw_cells_under, _cw_find_overlaps, _cw_find_strays, probe
        .exportzp probe_x, probe_y, probe_across, probe_down

        .segment "FAST": zeropage
probe_x:      .res 2
probe_y:      .res 2
probe_across: .res 1            ; the cells after the first, across
probe_down:   .res 1            ; and down
column:       .res 2
entry:        .res 2            ; in the table of rows
row:          .res 2
cells:        .res 1
.if CW_USES_CELL_CHANGES
row_hash:     .res 1
slot:         .res 1
.endif

        .segment "CODE"

; Turns `extent`, the pixels after the first, into the cells after the first.
.macro count_cells start, extent
        lda start
        and #CELL_MASK
        clc
        adc extent
    .repeat ::CW_CELL_SHIFT
        lsr
    .endrepeat
        sta extent
.endmacro

; Shifts the signed word with high byte Y and low byte A right, into `high` and A. Y is at least -1.
.macro shift_right places, high
        .local positive
        sty high
    .repeat places
        lsr high
        ror
    .endrepeat
        iny
        bne positive
        dey
        sty high
positive:
.endmacro

; Gives in A the cells under the probe_ variables, ORed together. Keeps X, probe_x and probe_y, and
; leaves any bank showing. 110 cycles, 65 a row and 10 a cell.
.proc probe
        lda probe_x
        ldy probe_x+1
        shift_right ::CW_CELL_SHIFT, column+1
        sta column
        lda probe_y
        and #<~CELL_MASK
    .if ::CW_USES_CELL_CHANGES
        sta row_hash
      .if ::CW_CELL_SHIFT = 3
        asl row_hash
      .endif
        stx slot
    .endif
        ldy probe_y+1
        .assert CW_ROW_ENTRY_SIZE = 4, error
        shift_right ::CW_CELL_SHIFT - 2, entry+1
        clc
        adc _cw_cell_rows
        sta entry
        lda entry+1
        adc _cw_cell_rows+1
        sta entry+1
        lda #0
        sta cells

next_row:
        lda _cw_cell_rows+2
        need_bank
        ldy #0
        clc
        lda (entry),y
        adc column
        sta row
        iny
        lda (entry),y
        adc column+1
        sta row+1
        iny
        lda (entry),y
        need_bank
        ldy probe_across
    .if ::CW_USES_CELL_CHANGES
cell:   tya
        clc
        adc column
        and #15
        ora row_hash
        tax
        lda _cw_changes_near,x
        beq original
        lda #CW_CELL_CHANGED
        bne found
original:
        lda (row),y
found:  ora cells
        sta cells
        dey
        bpl cell
    .else
        lda cells
cell:   ora (row),y
        dey
        bpl cell
    .endif
        dec probe_down
        bmi done
    .if ::CW_USES_CELL_CHANGES
        lda row_hash
        clc
        adc #16
        sta row_hash
    .else
        sta cells
    .endif
        lda entry
        clc
        adc #CW_ROW_ENTRY_SIZE
        sta entry
        bcc next_row
        inc entry+1
        bcs next_row
done:
    .if ::CW_USES_CELL_CHANGES
        ldx slot
    .endif
        rts
.endproc

.macro copy_word from, to
        lda from
        sta to
        lda from+1
        sta to+1
.endmacro

; Twin: cw_cells_under_twin. Reads the query. Changes every register. 120 cycles more than `probe`.
.proc _cw_cells_under
        copy_word _cw_query_x, probe_x
        copy_word _cw_query_y, probe_y
        ldx _cw_query_width
        dex
        stx probe_across
        ldx _cw_query_height
        dex
        stx probe_down
        count_cells probe_x, probe_across
        count_cells probe_y, probe_down
        lda _cw_bank
        pha
        jsr probe
        tay
        pla
        need_bank
        tya
        ldx #0
        rts
.endproc

; Sets `end` to the first pixel after the query along one axis.
.macro query_end start, extent, end
        clc
        lda start
        adc extent
        sta end
        lda start+1
        adc #0
        sta end+1
.endmacro

; Goes to `miss` unless the box meets the query along one axis: its start must lie less than
; extent + size - 1 before the query's last pixel. Needs the carry clear, and clears it for a hit.
.macro meets end, extent, pixel, size, miss
        .local hit
        lda end
        sbc pixel,x
        tay
        lda end+1
        sbc pixel+HIGH,x
        bne miss
        tya
        sec
        sbc extent
        bcc hit
        adc #0
        cmp size,x
        bcs miss
hit:
.endmacro

; Twin: cw_find_overlaps_twin. A is the groups. Changes every register. 70 cycles, and 20 for each
; slot that the low byte of its X rules out; up to 115 for the others.
.proc _cw_find_overlaps
right  = ptr1
bottom = ptr2
groups = tmp1
reach  = tmp2
slots  = tmp3
        sta groups
        query_end _cw_query_x, _cw_query_width, right
        query_end _cw_query_y, _cw_query_height, bottom
        lda _cw_query_width
        clc
        adc #CW_LARGEST_BOX - 1
        sta reach
        lda _cw_slot_end
        sta slots
        ldx #0
        stx _cw_found_count
        dex
next:   inx
        cpx slots
        bcs done
        lda right
        sbc X_PIXEL,x
        cmp reach
        bcs next
        lda GROUPS,x
        and groups
        beq next
        meets bottom, _cw_query_height, Y_PIXEL, HEIGHT, next
        meets right, _cw_query_width, X_PIXEL, WIDTH, next
        ldy _cw_found_count
        txa
        sta _cw_found,y
        inc _cw_found_count
        bne next
done:   rts
.endproc

; Sets the carry if the pixel is outside the query along one axis.
.macro outside pixel, start, extent
        lda pixel,x
        sec
        sbc start
        tay
        lda pixel+HIGH,x
        sbc start+1
        cpy extent
        sbc extent+1
.endmacro

; Twin: cw_find_strays_twin. Reads the query. Changes every register. 75 cycles an actor.
.proc _cw_find_strays
        ldx #0
        stx _cw_listed_count
        dex
next:   inx
        cpx _cw_slot_end
        bcs done
        lda FLAGS,x
        bpl next
        outside X_PIXEL, _cw_query_x, _cw_query_width
        bcs stray
        outside Y_PIXEL, _cw_query_y, _cw_query_height
        bcc next
stray:  ldy _cw_listed_count
        txa
        sta _cw_listed,y
        inc _cw_listed_count
        bne next
done:   rts
.endproc
