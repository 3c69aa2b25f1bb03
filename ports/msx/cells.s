; Looks at the cells of the map (engine/cells.h).

        .include "msx.inc"

        .area _DATA
        .if CW_USES_CELL_CHANGES
row_hash:       .ds 1
        .endif

        .area _CODE

; Twin: cw_cells_under_twin. In: the query. Out: A. Changes all but IX and IY.
; About 430 cycles, 200 a row and 29 a cell; with CW_USES_CELL_CHANGES 170 a cell.
_cw_cells_under::
        ld a, (_cw_bank)
        push af
        ld a, (_cw_query_width)
        dec a
        ld c, a
        ld a, (_cw_query_height)
        dec a
        ld b, a
        ld de, (_cw_query_x)
        ld hl, (_cw_query_y)
        call cw_msx_cells_under
        pop af
        show_bank
        ld a, c
        ret

; How many cells the pixels from `start` to `last` beyond it lie in, into `last`.
        .macro count_cells start, last
        ld a, start
        and a, #CELL - 1
        add a, last
        .rept CW_CELL_SHIFT
        rrca
        .endm
        and a, #0xFF >> CW_CELL_SHIFT
        inc a
        ld last, a
        .endm

; In: DE = x, HL = y, C = width - 1, B = height - 1. Out: A and C = the cells.
; Changes the window, and all but AF', IX and IY.
cw_msx_cells_under::
        count_cells l, b
        count_cells e, c
        push de
        exx
        ld c, a                 ; in the other set: C = the columns, DE = the first
        pop de
        ld a, e
        .rept CW_CELL_SHIFT
        sra d
        rra
        .endm
        ld e, a
        exx
        .if CW_USES_CELL_CHANGES
        and a, #0x0F
        ld c, a
        ld a, l
        .ifeq CW_CELL_SHIFT - 3
        add a, a
        .endif
        and a, #0xF0
        or a, c
        ld (row_hash), a
        .endif
        ld a, l
        .rept CW_CELL_SHIFT - 2
        sra h
        rra
        .endm
        and a, #-CW_ROW_ENTRY_SIZE
        ld l, a
        ld de, (_cw_cell_rows)
        add hl, de
        ld c, #0

1$:     ld a, (_cw_cell_rows + 2)
        show_bank
        ld e, (hl)
        inc hl
        ld d, (hl)
        inc hl
        ld a, (hl)
        inc hl
        inc hl
        show_bank
        push de
        .if CW_USES_CELL_CHANGES
        ld a, (row_hash)
        ld e, a
        add a, #0x10
        ld (row_hash), a
        exx
        pop hl
        add hl, de
        ld b, c
2$:     ld a, (hl)
        inc hl
        exx
        push hl
        ld hl, #_cw_changes_near
        ld d, #0
        add hl, de
        ld d, (hl)
        pop hl
        inc d
        dec d
        jr z, 3$
        ld a, #CW_CELL_CHANGED
3$:     or a, c
        ld c, a
        ld a, e                 ; the next column, within the low four bits
        inc a
        xor a, e
        and a, #0x0F
        xor a, e
        ld e, a
        exx
        djnz 2$
        exx
        ld a, c
        .else
        ld a, c
        exx
        pop hl
        add hl, de
        ld b, c
2$:     or a, (hl)
        inc hl
        djnz 2$
        exx
        ld c, a
        .endif
        djnz 1$
        ret
