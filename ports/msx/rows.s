; Writes rows of the hidden name table.

        .include "msx.inc"

PANEL_MARGIN    = (CW_MSX_COLUMNS - CW_PANEL_COLUMNS) / 2
PAPER           = 0
BACK            = CW_MSX_TABLE_SIZE

        .area _DATA
right_border:   .ds 1

        .area _CODE

; Twin: cw_msx_write_rows_twin. In: the variables of video.h.
; Changes AF, BC, DE, HL. About 1,200 cycles a row, of which the chip's pace is 928, and 330.
;
; Throughout: DE = the view's first column, C = the data port.
_cw_msx_write_rows::
        ld a, (_cw_bank)
        push af
        ld a, (_cw_msx_left)
        ld hl, #_cw_msx_width
        add a, (hl)
        cpl
        add a, #CW_MSX_COLUMNS + 1
        ld (right_border), a

        ld a, (_cw_msx_row)
        rrca
        rrca
        rrca
        ld h, a
        and a, #0xE0
        ld l, a
        xor a, h
        ld h, a
        ld a, (_cw_msx_tables + BACK + CW_MSX_TABLE_ADDRESS + 1)
        add a, h
        or a, #VDP_WRITE
        ld h, a
        call cw_msx_control_hl
        ld de, (_cw_msx_tables + BACK + CW_MSX_TABLE_COLUMN)
        ld c, #VDP_DATA
        ld a, (_cw_msx_row)

write_row:
        .if CW_USES_FADES
        ld b, a
        and a, #CW_DARK - 1
        ld hl, #_cw_msx_tables + BACK + CW_MSX_TABLE_DARKNESS
        cp a, (hl)
        jr c, dark_row
        ld a, b
        .endif
        .if CW_PANEL_ROWS
        ld b, a
        sub a, #CW_MSX_ROWS
        ld hl, #_cw_msx_tables + BACK + CW_MSX_TABLE_PANEL_ROWS
        add a, (hl)
        jr c, panel_row
        ld a, b
        .endif
        ld hl, #_cw_msx_top
        sub a, (hl)
        ld hl, #_cw_msx_height
        cp a, (hl)
        jr nc, border_row

        add a, a
        add a, a
        ld hl, (_cw_msx_tables + BACK + CW_MSX_TABLE_ROW_ENTRY)
        add_a_to_hl
        ld a, (_cw_msx_rows + 2)
        show_bank
        ld b, (hl)
        inc l                   ; the entries are aligned
        ld a, (hl)
        inc l
        ld l, (hl)
        ld h, a
        ld a, l
        show_bank
        ld l, b
        add hl, de

        ld a, (_cw_msx_left)
        or a, a
        call nz, border
        ld a, (_cw_msx_width)
        ld b, a
1$:     outi
        jp nz, 1$
        ld a, (right_border)
        or a, a
        call nz, border

row_written:
        ld hl, #_cw_msx_row
        inc (hl)
        ld a, (_cw_msx_blanked)
        or a, a
        jr nz, 1$
        ld a, (hl)
        cp a, #CW_MSX_ROWS
        jp nz, write_row
1$:     pop af
        show_bank
        ret

border_row:
        ld a, #CW_MSX_COLUMNS
        call border
        jr row_written

        .if CW_USES_FADES
dark_row:
        ld b, #CW_MSX_COLUMNS
        ld a, #CW_MSX_BLACK_TILE
        call repeat
        jr row_written
        .endif

        .if CW_PANEL_ROWS
panel_row:                      ; A = which
        ld b, a
        add a, a
        add a, a
        add a, b
        ld l, a
        ld h, #0
        add hl, hl
        add hl, hl              ; times CW_PANEL_COLUMNS
        push de
        ld de, #_cw_panel
        add hl, de
        pop de
        call margin
        ld b, #CW_PANEL_COLUMNS
1$:     outi
        jp nz, 1$
        call margin
        jr row_written

margin: ld b, #PANEL_MARGIN
        ld a, #PAPER
        jr repeat
        .endif

; Writes A tiles of border.
border: ld b, a
        ld a, (_cw_msx_border_tile)
; Writes tile A, B times.
repeat: out (VDP_DATA), a
        nop
        djnz repeat
        ret
