; The SM83's twins of routines in runtime.c. Each is one paragraph, and takes the place of its C.
; The first argument is in A or DE, the first two bytes of the result are in A or BC, and the rest
; are in the scratch area. They change every register.
        .area _CODE

; Copies from the start, 32 cycles a byte.
_cw_runtime_copy::
        ld hl, #_cw_scratch+5
        ld a, (hl-)
        ld b, a
        ld a, (hl-)
        ld c, a
        ld a, (hl-)
        ld l, (hl)
        ld h, a
        srl b
        rr c
        inc c
        inc b
        jr c, 2$
        jr 3$
1$:     ld a, (hl+)
        ld (de), a
        inc de
2$:     ld a, (hl+)
        ld (de), a
        inc de
3$:     dec c
        jr nz, 1$
        dec b
        jr nz, 1$
        ret

; 16 cycles a byte.
_cw_runtime_fill::
        ld hl, #_cw_scratch+4
        ld c, (hl)
        inc hl
        ld b, (hl)
        ld a, (_cw_scratch+2)
        ld l, e
        ld h, d
        srl b
        rr c
        inc c
        inc b
        jr c, 2$
        jr 3$
1$:     ld (hl+), a
2$:     ld (hl+), a
3$:     dec c
        jr nz, 1$
        dec b
        jr nz, 1$
        ret

; At most 36 cycles for each bit of the second factor.
_cw_runtime_multiply8::
        ld c, a
        ld a, (_cw_scratch+2)
        ld b, a
        xor a, a
        jr 3$
1$:     add a, c
2$:     sla c
3$:     srl b
        jr c, 1$
        jr nz, 2$
        ret

; The second factor's high byte adds only to the product's. At most 44 cycles a bit.
_cw_runtime_multiply16::
        ld a, (_cw_scratch+3)
        ld b, a
        ld c, e
        xor a, a
        ld l, a
        jr 3$
1$:     add a, c
2$:     sla c
3$:     srl b
        jr c, 1$
        jr nz, 2$
        ld h, a
        ld a, (_cw_scratch+2)
        jr 6$
4$:     add hl, de
5$:     sla e
        rl d
6$:     srl a
        jr c, 4$
        jr nz, 5$
        ld c, l
        ld b, h
        ret

; The product grows in BC and HL, from the second factor's top byte. A byte of 0 takes 80 cycles,
; and any other up to 1,100.
_cw_runtime_multiply32::
        ld hl, #0
        ld b, h
        ld c, h
        ld a, (_cw_scratch+7)
        call 1$
        ld a, (_cw_scratch+6)
        call 1$
        ld a, (_cw_scratch+5)
        call 1$
        ld a, (_cw_scratch+4)
        call 1$
        ld a, c
        ld (_cw_scratch+2), a
        ld a, b
        ld (_cw_scratch+3), a
        ld c, l
        ld b, h
        ret
1$:     or a, a
        jr nz, 2$
        ld b, c
        ld c, h
        ld h, l
        ld l, a
        ret
2$:     scf                     ; a 1 follows the bits out of A, and marks their end
3$:     rla
        push af
        add hl, hl
        rl c
        rl b
        pop af
        jr nc, 4$
        push af
        add hl, de
        ld a, (_cw_scratch+2)
        adc a, c
        ld c, a
        ld a, (_cw_scratch+3)
        adc a, b
        ld b, a
        pop af
4$:     cp a, #0x80
        ret z
        or a, a
        jr 3$

; 44 cycles for each whole byte, and 40 for each further bit.
_cw_runtime_shift_left32::
        ld hl, #_cw_scratch+2
        ld c, (hl)
        inc hl
        ld b, (hl)
        inc hl
        ld a, (hl)
        ld l, e
        ld h, d
        jr 2$
1$:     ld b, c
        ld c, h
        ld h, l
        ld l, #0
2$:     sub a, #8
        jr nc, 1$
        add a, #8
        jr z, 4$
3$:     add hl, hl
        rl c
        rl b
        dec a
        jr nz, 3$
4$:     ld a, c
        ld (_cw_scratch+2), a
        ld a, b
        ld (_cw_scratch+3), a
        ld c, l
        ld b, h
        ret

; 44 cycles for each whole byte, and 48 for each further bit.
_cw_runtime_shift_right32::
        ld c, e
        ld b, d
        ld hl, #_cw_scratch+4
        ld a, (hl-)
        ld d, (hl)
        dec hl
        ld e, (hl)
        jr 2$
1$:     ld c, b
        ld b, e
        ld e, d
        ld d, #0
2$:     sub a, #8
        jr nc, 1$
        add a, #8
        jr z, 4$
3$:     srl d
        rr e
        rr b
        rr c
        dec a
        jr nz, 3$
4$:     ld (hl), e
        inc hl
        ld (hl), d
        ret
