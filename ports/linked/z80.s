; What the linker adds to every Z80 cartridge. The game's code includes this file, after defining
; FIRST_BANK, INITIAL_BANK and INITIAL_VALUES.

        .include "areas.inc"
        .area _CODE
        .include "prepare.inc"

; A trampoline is a call to here, followed by a bank and an address. This calls that function with
; A and HL, and returns to the trampoline's caller with its A and DE. 4 bytes of stack.
cw_far_call::
        ex de, hl
        pop hl
        ld c, a
        ld a, (_cw_bank)
        push af
        ld a, (hl)
        call cw_set_bank
        ld a, c
        inc hl
        ld c, (hl)
        inc hl
        ld b, (hl)
        ex de, hl
        call cw_call_bc
        ld c, a
        pop af
        call cw_set_bank
        ld a, c
        ret

; Jumps to BC, for a call by pointer whose argument is in HL.
cw_call_bc::
        push bc
        ret

        .area _GAME (ABS)
