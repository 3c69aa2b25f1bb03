; What the linker adds to every SM83 cartridge. The game's code includes this file, after defining
; FIRST_BANK, INITIAL_BANK and INITIAL_VALUES.

        .include "areas.inc"
        .area _CODE
        .include "prepare.inc"

; A trampoline is a call to here, followed by a bank and an address. This calls that function with
; A and DE, and returns to the trampoline's caller with its A and BC. 4 bytes of stack.
cw_far_call::
        pop hl
        ld c, a
        ld a, (_cw_bank)
        push af
        ld a, (hl+)
        call cw_set_bank
        ld a, (hl+)
        ld h, (hl)
        ld l, a
        ld a, c
        call 1$
        ld l, a
        pop af
        call cw_set_bank
        ld a, l
        ret
1$:     jp (hl)

        .area _GAME (ABS)
