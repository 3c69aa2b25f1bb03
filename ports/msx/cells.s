; Looks at the cells of the map (engine/cells.h).

        .include "msx.inc"

        .area _DATA
        .if CW_USES_CELL_CHANGES
row_hash:       .ds 1
        .endif

        .area _CODE

; Turns `last` into how many cells hold the pixels from `start`, a low byte, to that many beyond it.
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

; Turns an x into its column. Out: A = its low byte too.
        .macro find_column high, low
        ld a, low
        .rept CW_CELL_SHIFT
        sra high
        rra
        .endm
        ld low, a
        .endm

; Turns a y into where its row's entry is in the table of rows.
        .macro find_entry high, low
        ld a, low
        .rept CW_CELL_SHIFT - 2
        sra high
        rra
        .endm
        and a, #-CW_ROW_ENTRY_SIZE
        ld low, a
        .endm

; The cells along an edge of a box, for walls.s. In: DE = the edge; BC = where it starts along the
; other axis, and A = how many pixels follow. Out: A. Change the window, and this set of registers.
; About 370 cycles across, and 260 and 200 a row down.
cw_msx_cells_across::
        ld l, a
        .if CW_USES_CELL_CHANGES
        ld a, (_cw_change_count)
        or a, a
        jr z, 1$
        ld h, #0
        push hl
        ex de, hl
        ld d, b
        ld e, c
        pop bc
        jp among_changes
1$:
        .endif
        count_cells c, l
        find_column b, c
        find_entry d, e
        ld a, (_cw_cell_rows + 2)
        show_bank
        ld a, l
        ld hl, (_cw_cell_rows)
        add hl, de
        ld e, (hl)
        inc hl
        ld d, (hl)
        inc hl
        ld l, (hl)
        ex de, hl
        add hl, bc
        ld b, a
        ld a, e
        show_bank
        xor a, a
2$:     or a, (hl)
        inc hl
        djnz 2$
        ret

cw_msx_cells_down::
        ld l, a
        .if CW_USES_CELL_CHANGES
        ld a, (_cw_change_count)
        or a, a
        jr z, 1$
        ld a, l
        ld h, b
        ld l, c
        ld b, a
        ld c, #0
        jr among_changes
1$:
        .endif
        count_cells c, l
        find_column d, e
        find_entry b, c
        ld a, l
        ld hl, (_cw_cell_rows)
        add hl, bc
        ld b, a
        ld c, #0
2$:     ld a, (_cw_cell_rows + 2)
        show_bank
        push de
        ld a, (hl)
        add a, e
        ld e, a
        inc hl
        ld a, (hl)
        adc a, d
        ld d, a
        inc hl
        ld a, (hl)
        inc hl
        inc hl
        show_bank
        ld a, (de)
        or a, c
        ld c, a
        pop de
        djnz 2$
        ret

        .if CW_USES_CELL_CHANGES
; cells_under, keeping the other set's BC and HL.
among_changes:
        exx
        push bc
        push hl
        exx
        call cells_under
        exx
        pop hl
        pop bc
        exx
        ret
        .endif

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
        call cells_under
        pop af
        show_bank
        ld a, c
        ret

; In: DE = x, HL = y, C = width - 1, B = height - 1. Out: A and C = the cells.
; Changes the window, and all but AF', IX and IY.
cells_under:
        count_cells l, b
        count_cells e, c
        push de
        exx
        ld c, a                 ; in the other set: C = the columns, DE = the first
        pop de
        find_column d, e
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
        find_entry h, l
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
