; For the SM83 and the Z80. Copies the initial values and shows the first bank. The values are runs:
; a count, an address and that many bytes. A count of 0 ends them. Changes every register.
cw_prepare::
        ld a, #INITIAL_BANK
        call cw_set_bank
        ld hl, #INITIAL_VALUES
1$:     ld a, (hl)
        or a, a
        jr z, 3$
        ld b, a
        inc hl
        ld e, (hl)
        inc hl
        ld d, (hl)
        inc hl
2$:     ld a, (hl)
        ld (de), a
        inc hl
        inc de
        dec b
        jr nz, 2$
        jr 1$
3$:     ld a, #FIRST_BANK
        jp cw_set_bank
