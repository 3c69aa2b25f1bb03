; The hardware's names, and the macros that all the assembly shares.
;
; Cycle counts in this port include the wait that an MSX adds to every opcode fetch.

        .include "constants.inc"

VDP_DATA        = 0x98          ; two accesses must be 29 cycles apart while the picture shows
VDP_CONTROL     = 0x99
VDP_WRITE       = 0x40          ; in the high byte of an address
PSG_SELECT      = 0xA0
PSG_WRITE       = 0xA1
PSG_READ        = 0xA2
KEYS_READ       = 0xA9
KEYS_SELECT     = 0xAA

; The mapper takes the window's bank anywhere from 0x7000. No other mapper listens at this address,
; so that emulators and flash cartridges that search a ROM for such writes know ASCII16 by it.
HOME_BANK       = 0x6000
WINDOW_BANK     = 0x77FF
WINDOW          = 0x8000

CELL            = 1 << CW_CELL_SHIFT

; cw_set_bank, in line. 28 cycles.
        .macro show_bank
        ld (_cw_bank), a
        ld (WINDOW_BANK), a
        .endm

; The assembler has no names for the halves of IX and IY. After one of these, L and H mean them.
        .macro half_of_ix
        .db 0xDD
        .endm
        .macro half_of_iy
        .db 0xFD
        .endm

; Moves HL from one field of an actor to another. Changes A.
        .macro step_field from, to
        ld a, l
        add a, #(to) - (from)
        ld l, a
        .endm

; HL += A.
        .macro add_a_to_hl
        add a, l
        ld l, a
        adc a, h
        sub a, l
        ld h, a
        .endm
