; The Z80's twins of routines in runtime.c. Each is one paragraph, and takes the place of its C.
; The first argument is in A or HL, the first two bytes of the result are in A or DE, and the rest
; are in the scratch area. They change AF, BC, DE and HL. Cycles are an MSX's.
        .area _CODE

; Copies from the start, 23 cycles a byte.
_cw_runtime_copy::
        ld bc, (_cw_scratch+4)
        ld a, b
        or a, c
        ret z
        ex de, hl
        ld hl, (_cw_scratch+2)
        ldir
        ret

; Each byte is copied to the next, in 23 cycles.
_cw_runtime_fill::
        ld bc, (_cw_scratch+4)
        ld a, b
        or a, c
        ret z
        ld a, (_cw_scratch+2)
        ld (hl), a
        ld e, l
        ld d, h
        cpi                     ; steps HL and BC, and tells whether BC is 0
        ret po
        ex de, hl
        ldir
        ret

; At most 42 cycles for each bit of the second factor.
_cw_runtime_multiply8::
        ld hl, (_cw_scratch+2)
        ld h, a
        xor a, a
        jp 3$
1$:     add a, h
2$:     sla h
3$:     srl l
        jp c, 1$
        jp nz, 2$
        ret

; The second factor's high byte adds only to the product's. At most 55 cycles a bit.
_cw_runtime_multiply16::
        ld bc, (_cw_scratch+2)
        ld d, l
        xor a, a
        ld e, a
        jp 3$
1$:     add a, d
2$:     sla d
3$:     srl b
        jr c, 1$
        jr nz, 2$
        ld d, a
        jp 6$
4$:     ex de, hl
        add hl, de
        ex de, hl
5$:     add hl, hl
6$:     srl c
        jp c, 4$
        jp nz, 5$
        ret

; The product grows in BC and HL, from the second factor's top byte.
; A byte of 0 takes 100 cycles, and any other up to 1,300.
_cw_runtime_multiply32::
        ex de, hl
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
        ld (_cw_scratch+2), bc
        ex de, hl
        ret
1$:     cp a, #1
        jr c, 4$
        scf                     ; a 1 follows the bits out of A, and marks their end
        rla
2$:     push af
        add hl, hl
        rl c
        rl b
        pop af
        jr nc, 3$
        add hl, de
        push hl
        ld hl, (_cw_scratch+2)
        adc hl, bc
        ld c, l
        ld b, h
        pop hl
3$:     add a, a
        jp nz, 2$
        ret
4$:     ld b, c
        ld c, h
        ld h, l
        ld l, a
        ret

; 44 cycles for each whole byte, and 46 for each further bit.
_cw_runtime_shift_left32::
        ld de, (_cw_scratch+2)
        ld a, (_cw_scratch+4)
        jp 2$
1$:     ld d, e
        ld e, h
        ld h, l
        ld l, #0
2$:     sub a, #8
        jr nc, 1$
        and a, #7
        jr z, 4$
        ld b, a
3$:     add hl, hl
        rl e
        rl d
        djnz 3$
4$:     ld (_cw_scratch+2), de
        ex de, hl
        ret

; 44 cycles for each whole byte, and 54 for each further bit.
_cw_runtime_shift_right32::
        ex de, hl
        ld hl, (_cw_scratch+2)
        ld a, (_cw_scratch+4)
        jp 2$
1$:     ld e, d
        ld d, l
        ld l, h
        ld h, #0
2$:     sub a, #8
        jr nc, 1$
        and a, #7
        jr z, 4$
        ld b, a
3$:     srl h
        rr l
        rr d
        rr e
        djnz 3$
4$:     ld (_cw_scratch+2), hl
        ret
