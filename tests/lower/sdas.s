; A port for sz80 as an SM83 or a Z80, with 32 KB of ROM and no mapper. `put` prints a byte.
SIMULATOR = 0xDFFF              ; takes a command, and then its argument
SIM_WRITE = 0x77
SIM_STOP = 0x73

        .area _HEADER (ABS)
        .org 0
        jp reset

        .area _DATA
_cw_bank:: .ds 1

        .area _CODE
reset:  ld sp, #0xDFF0
        ld hl, #0xA000
1$:     ld (hl), #0
        inc hl
        ld a, h
        cp a, #0xDC
        jr nz, 1$
        ld hl, #0xFF00          ; the SM83's high RAM
3$:     ld (hl), #0
        inc l
        bit 7, l
        jr z, 3$
        call cw_prepare
        call _cw_main
        ld hl, #SIMULATOR
        ld (hl), #SIM_STOP
2$:     jr 2$

_put::  ld hl, #SIMULATOR
        ld (hl), #SIM_WRITE
        ld (hl), a
        ret

cw_set_bank::
        ld (_cw_bank), a
        ret
