; What happens in the vertical blank, and between lines: the only code that touches the PPU while
; it is drawing. video.h describes what C hands over.

        .include "nes.inc"
        .import _cw_clock, _cw_shown, _nes_picture, _nes_queue_end, _cw_copy_from, _nes_upload_to
        .import _nes_strip_x, _nes_strip_ring_row, _nes_ring_rows
        .export nes_nmi, nes_irq, nes_irq_end, _nes_hand_over, _nes_flush, _nes_upload
        .export _nes_send_row, _nes_send_column
        .export _nes_queue, _nes_attributes, _nes_strip_first, _nes_strip_second, _nes_strip_palettes
        .exportzp frames, nes_ready := ready

LONGEST_PACKET = 32
LONGEST_RUN    = 16             ; pairs of tiles
NAMETABLES     = $2000
ATTRIBUTES     = $23C0

.struct Picture                 ; nes_picture
view     .res 4
visible  .byte
control  .byte
scroll_x .byte
scroll_y .byte
split    .byte
.endstruct

; The unrolled copies index from before their source, and must not cross a page to reach it.
        .segment "PAGES"
        .align 256
_nes_attributes:     .res 128
                    .res LONGEST_RUN
_nes_strip_first:    .res CW_STRIP_SIZE
        .align 256
                    .res LONGEST_PACKET
_nes_queue:          .res 256 - LONGEST_PACKET
                    .res LONGEST_RUN
_nes_strip_second:   .res CW_STRIP_SIZE
_nes_strip_palettes: .res CW_STRIP_SIZE - CW_STRIP_LOWER

        .segment "FAST": zeropage
frames:       .res 1
ready:        .res 1            ; C is waiting for its picture to be shown
showing:      .tag Picture
packet_entry: .res 2
row_high:     .res 1            ; 0 if there is no row to send
row_low:      .res 1
row_split:    .res 1            ; how many of its blocks lie in the first nametable
row_colours:  .res 1            ; the offset of its attributes
row_entry:    .res 2
rest_entry:   .res 2
column_high:  .res 1            ; 0 if there is no column to send
column_low:   .res 1
column_end:   .res 1
column_colours: .res 1
column_entry: .res 2
.if CW_PANEL_ROWS
split:        .res 1
one_line:     .res 1            ; turns of the IRQ's delay
two_lines:    .res 1
.endif

        .segment "TABLES"
        .align 256

; Each packet enters this 6 bytes before its end for each byte that it has.
send_bytes:
    .repeat LONGEST_PACKET, i
        lda _nes_queue - LONGEST_PACKET + i,x
        sta PPU_DATA
    .endrepeat
send_packet:
        lda _nes_queue,x
        bmi :+
        sta PPU_ADDRESS
        lda _nes_queue+1,x
        sta PPU_ADDRESS
        lda _nes_queue+2,x
        sta packet_entry
        lda _nes_queue+3,x
        tax
        jmp (packet_entry)
:       rts

.if CW_PANEL_ROWS
        .import _nes_split_table, _nes_split_y, _nes_split_x, _nes_split_low
        .import _nes_split_mask, _nes_split_gap
        .importzp region
FIRST_LATCH = CW_TOP_LINE - 1

; Comes near the end of the line before last, and waits so that the last three writes fall between
; dots 256 and 341 of the line before the split. A split less than three lines after another is
; waited for here, since the MMC3's revisions disagree about a count of 0.
.proc nes_irq
        pha
        txa
        pha
        tya
        pha
        sta MMC3_IRQ_OFF
        ldx split
        ldy one_line
wait:   dey
        bne wait
        .assert >wait = >*, lderror, "the split's delay crosses a page"
        lda _nes_split_table,x
        sta PPU_ADDRESS
        lda _nes_split_y,x
        sta PPU_SCROLL
        ldy _nes_split_low,x
        lda _nes_split_x,x
        sta PPU_SCROLL
        sty PPU_ADDRESS
        lda _nes_split_mask,x
        sta PPU_MASK
        lda _nes_split_gap,x
        beq done
        inx
        cmp #3
        bcs arm
        lsr
        ldy one_line
        bcs wait
        ldy two_lines
        bne wait
arm:    sbc #2
        sta MMC3_LATCH
        sta MMC3_RELOAD
        sta MMC3_IRQ_ON
        stx split
done:   pla
        tay
        pla
        tax
        pla
end:    rti
.endproc
nes_irq_end := nes_irq::end

        .segment "CODE"
one_line_by_region:  .byte 11, 10, 11
two_lines_by_region: .byte 33, 30, 33

.else
FIRST_LATCH = CW_TOP_LINE

        .segment "CODE"
; Comes at the end of the last line above the screen.
nes_irq: pha
        lda #SHOW_SCENERY | SHOW_SPRITES
        sta PPU_MASK
        sta MMC3_IRQ_OFF
        pla
nes_irq_end:
        rti
.endif

PAIR_CODE = 12
send_pairs:
    .repeat LONGEST_RUN, i
        lda _nes_strip_first - LONGEST_RUN + i,x
        sta PPU_DATA
        lda _nes_strip_second - LONGEST_RUN + i,x
        sta PPU_DATA
    .endrepeat
pairs_end:
        rts

send_row_start:  jmp (row_entry)
send_row_rest:   jmp (rest_entry)
send_column_run: jmp (column_entry)

send_attribute_row:
        sta PPU_ADDRESS
        sty PPU_ADDRESS
    .repeat 8, i
        lda _nes_attributes + i,x
        sta PPU_DATA
    .endrepeat
        rts

.macro send_tile_row half
        lda row_high
        sta PPU_ADDRESS
        lda row_low
    .if half
        ora #32
    .endif
        sta PPU_ADDRESS
    .if half
        lda row_split
        clc
        adc #CW_STRIP_LOWER
        tax
    .else
        ldx row_split
    .endif
        jsr send_row_start
        lda row_high
        eor #4
        sta PPU_ADDRESS
        lda row_low
        and #$C0
    .if half
        ora #32
    .endif
        sta PPU_ADDRESS
        ldx #CW_STRIP_WIDTH + half * CW_STRIP_LOWER
        jsr send_row_rest
.endmacro

; Sends the column, the row and the queue. Changes every register. A column takes 690 cycles, a row
; 900, and a packet 36 and 8 a byte. The column is first because the row is the newer at their corner.
.proc transfer
        ldy column_high
        jeq no_column
        lda #CONTROL | CONTROL_DOWN
        sta PPU_CONTROL
        sty PPU_ADDRESS
        lda column_low
        sta PPU_ADDRESS
        ldx column_end
        jsr send_column_run
        sty PPU_ADDRESS
        lda column_low
        ora #1
        sta PPU_ADDRESS
        txa
        clc
        adc #CW_STRIP_LOWER
        tax
        jsr send_column_run
        tya
        ora #>ATTRIBUTES
        tay
        ldx column_colours
    .repeat 4, i                ; going down by 32 reaches every fourth row of attributes
        sty PPU_ADDRESS
        txa
        and #7
        ora #<ATTRIBUTES + 8 * i
        sta PPU_ADDRESS
        lda _nes_attributes + 16 * i,x
        sta PPU_DATA
        lda _nes_attributes + 16 * i + 64,x
        sta PPU_DATA
    .endrepeat
        lda #CONTROL
        sta PPU_CONTROL
no_column:
        lda row_high
        jeq no_row
        send_tile_row 0
        send_tile_row 1
        ldx row_colours
        txa
        lsr
        ora #<ATTRIBUTES
        tay
        lda #>ATTRIBUTES
        jsr send_attribute_row
        txa
        ora #8
        tax
        lda #>ATTRIBUTES + 4
        jsr send_attribute_row
no_row: lda #>send_bytes
        sta packet_entry+1
        ldx _nes_queue_end
        lda #CW_QUEUE_END
        sta _nes_queue,x
        ldx #0
        stx _nes_queue_end
        stx row_high
        stx column_high
        jmp send_packet
.endproc

_nes_flush := transfer

; Sets `entry` so that send_pairs sends A pairs.
.macro aim entry
        tay
        lda pair_entries_low - 1,y
        sta entry
        lda pair_entries_high - 1,y
        sta entry+1
.endmacro

pair_entries_low:
    .repeat LONGEST_RUN, i
        .byte <(pairs_end - PAIR_CODE * (i + 1))
    .endrepeat
pair_entries_high:
    .repeat LONGEST_RUN, i
        .byte >(pairs_end - PAIR_CODE * (i + 1))
    .endrepeat

; Sets `low` and A to the address of the top of the nametable at nes_strip_x.
.macro column_address low
        lda _nes_strip_x
        and #15
        asl
        sta low
        lda _nes_strip_x
        and #16
        lsr
        lsr
        ora #>NAMETABLES
.endmacro

_nes_send_row:
        column_address row_low
        sta row_high
        lda _nes_strip_ring_row
        lsr
        lsr
        ora row_high
        sta row_high
        lda _nes_strip_ring_row
        lsr
        ror
        ror
        and #$C0
        ora row_low
        sta row_low
        lda _nes_strip_ring_row
        and #%1110
        asl
        asl
        asl
        sta row_colours
        lda _nes_strip_x
        and #15
        tax
        eor #15
        clc
        adc #1
        sta row_split
        aim row_entry
        inx
        txa
        aim rest_entry
        rts

_nes_send_column:
        column_address column_low
        sta column_high
        lda _nes_strip_x
        and #31
        lsr
        sta column_colours
        lda _nes_ring_rows
        clc
        adc #CW_STRIP_COLUMN
        sta column_end
        lda _nes_ring_rows
        aim column_entry
        rts

; With the screen blanked: sends A tiles, 0 for 256, from cw_copy_from to nes_upload_to.
.proc _nes_upload
        tax
        lda _cw_bank
        pha
        lda _cw_copy_from+2
        need_bank
        lda _cw_copy_from
        sta ptr1
        lda _cw_copy_from+1
        sta ptr1+1
        lda _nes_upload_to+1
        sta PPU_ADDRESS
        lda _nes_upload_to
        sta PPU_ADDRESS
        ldy #0
byte:   lda (ptr1),y
        sta PPU_DATA
        iny
        bne :+
        inc ptr1+1
:       tya
        and #15
        bne byte
        dex
        bne byte
        pla
        need_bank
        rts
.endproc

; Waits until the NMI has shown nes_picture.
_nes_hand_over:
    .if ::CW_PANEL_ROWS
        ldx region
        lda one_line_by_region,x
        sta one_line
        lda two_lines_by_region,x
        sta two_lines
    .endif
        inc ready
:       lda ready
        bne :-
        rts

; A late frame shows the last picture again. While the screen is blanked and C is not waiting, C may
; be writing to the PPU, and this leaves it alone.
.proc nes_nmi
        pha
        txa
        pha
        tya
        pha
        lda ready
        beq late
        lda #0
        sta OAM_ADDRESS
        lda #>OAM
        sta OAM_DMA
        jsr transfer
        lda _nes_picture + Picture::control
        ldx _nes_picture + Picture::scroll_x
        ldy _nes_picture + Picture::scroll_y
        sta PPU_CONTROL
        stx PPU_SCROLL
        sty PPU_SCROLL
        sta showing + Picture::control
        stx showing + Picture::scroll_x
        sty showing + Picture::scroll_y
        lda _nes_picture + Picture::visible
        sta showing + Picture::visible
        jsr light

    .repeat 4, i
        lda _nes_picture + Picture::view + i
        sta _cw_shown + i
    .endrepeat
        lda _cw_clock
        sta _cw_shown + 4
        lda showing + Picture::visible
        sta _cw_shown + 5
    .if ::CW_PANEL_ROWS
        lda _nes_picture + Picture::split
        sta showing + Picture::split
    .endif
        dec ready
        jmp shown

late:   lda showing + Picture::visible
        beq shown
        lda showing + Picture::control
        sta PPU_CONTROL
        lda showing + Picture::scroll_x
        sta PPU_SCROLL
        lda showing + Picture::scroll_y
        sta PPU_SCROLL
        lda #1
        jsr light

shown:
    .if ::CW_PANEL_ROWS
        lda showing + Picture::split
        sta split
    .endif
        inc frames
; Sound belongs here: after `cli`, so that it holds up no split.
        pla
        tay
        pla
        tax
        pla
        rti

; The lines above the screen have sprites alone, which keeps the MMC3 counting them. Every access
; to video memory can count as a line too, so this comes after the last.
light:  beq dark
        lda #FIRST_LATCH
        sta MMC3_LATCH
        sta MMC3_RELOAD
        sta MMC3_IRQ_ON
        lda #SHOW_SPRITES
dark:   sta PPU_MASK
        rts
.endproc
