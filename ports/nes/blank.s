; Writes to video memory: in the vertical blank, or at any time while the screen is blanked.
; video.h describes what C leaves to be sent.

        .include "nes.inc"
        .import _nes_queue_end, _cw_copy_from, _nes_upload_to
        .import _nes_strip_x, _nes_strip_ring_row, _nes_ring_rows
        .export _nes_flush, _nes_upload, _nes_send_row, _nes_send_column, _nes_queue
        .export _nes_attributes, _nes_strip_first, _nes_strip_second, _nes_strip_palettes

LONGEST_PACKET = 32
LONGEST_RUN    = 16             ; pairs of tiles
NAMETABLES     = $2000
ATTRIBUTES     = $23C0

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

        .segment "CODE"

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
.proc _nes_flush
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
