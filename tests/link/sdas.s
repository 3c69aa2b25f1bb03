; The least that a port supplies, for the SM83 or the Z80 with RAM from $C000 and home at 0.
        .area _HEADER (ABS)
        .org 0
        jp reset

        .area _DATA
_cw_bank:: .ds 1

        .area _CODE
reset:  di
        ld sp, #0xE000
        ld hl, #0xC000
1$:     ld (hl), #0
        inc hl
        ld a, h
        cp a, #0xE0
        jr nz, 1$
        call cw_prepare
        jp _cw_main

cw_set_bank::
        ld (_cw_bank), a
        ld (0x2000), a
        ret
