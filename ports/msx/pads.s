; The pads. Pad 0 is the keyboard and joystick 1; pad 1 is joystick 2, with T and R.

        .include "msx.inc"

PSG_MIXER       = 7
PSG_VOLUMES     = 8
PSG_JOYSTICK    = 14
PSG_PORTS       = 15
MIXER_SILENT    = 0xBF          ; the top bits must stay 10: another value can harm some machines
FIRST_JOYSTICK  = 0x8F          ; with the triggers' pins high and the kana lamp off
SECOND_JOYSTICK = 0xCF

        .area _DATA
cw_msx_held::   .ds 2           ; what each pad last gave, for recording

        .area _CODE

; By a joystick's low bits: up, down, left, right.
joystick_directions:
        .irp sideways, 0, CW_LEFT, CW_RIGHT, CW_LEFT+CW_RIGHT
        .db sideways, sideways + CW_UP, sideways + CW_DOWN, sideways + CW_UP + CW_DOWN
        .endm

; By the high bits of keyboard row 8: left, up, down, right.
cursor_directions:
        .irp more, 0, CW_DOWN, CW_RIGHT, CW_DOWN+CW_RIGHT
        .db more, more + CW_LEFT, more + CW_UP, more + CW_LEFT + CW_UP
        .endm

; Reads a row of the keyboard into A, in which a key that is down is 0. E is what selects row 0.
        .macro read_keys row
        ld a, e
        or a, #row
        out (KEYS_SELECT), a
        in a, (KEYS_READ)
        .endm

; Adds a button to C if a key of the row in A is down.
        .macro key_means key, button, ?up
        bit key, a
        jr nz, up
        set button, c
up:
        .endm

BIT_A           = 4
BIT_B           = 5
BIT_SELECT      = 6
BIT_START       = 7

cw_msx_start_pads::
        ld a, #PSG_MIXER
        out (PSG_SELECT), a
        ld a, #MIXER_SILENT
        out (PSG_WRITE), a
        ld bc, #3 << 8 | PSG_VOLUMES
1$:     ld a, c
        out (PSG_SELECT), a
        xor a, a
        out (PSG_WRITE), a
        inc c
        djnz 1$
        ret

; Reads the joystick that C selects into C, and sets E for read_keys.
read_joystick:
        ld a, #PSG_PORTS
        di                      ; sound played from the interrupt selects other registers
        out (PSG_SELECT), a
        ld a, c
        out (PSG_WRITE), a
        ld a, #PSG_JOYSTICK
        out (PSG_SELECT), a
        in a, (PSG_READ)
cw_msx_joystick_read::
        ei
        cpl
        ld c, a
        and a, #0x0F
        ld hl, #joystick_directions
        add_a_to_hl
        ld a, c
        and a, #CW_A | CW_B
        or a, (hl)
        ld c, a
        in a, (KEYS_SELECT)
        and a, #0xF0
        ld e, a
        ret

; engine/port.h. About 640 cycles for pad 0, and 350 for pad 1.
_cw_port_pad::
        or a, a
        jr nz, second_pad
        ld c, #FIRST_JOYSTICK
        call read_joystick
        read_keys 5
        key_means 5, BIT_A      ; X
        key_means 7, BIT_B      ; Z
        read_keys 6
        key_means 0, BIT_SELECT ; Shift
        read_keys 7
        key_means 5, BIT_SELECT ; Backspace
        key_means 7, BIT_START  ; Return
        read_keys 8
        key_means 0, BIT_A      ; space
        cpl
        rrca
        rrca
        rrca
        rrca
        and a, #0x0F
        ld hl, #cursor_directions
        add_a_to_hl
        ld a, (hl)
        or a, c
        ld (cw_msx_held), a
        ret

second_pad:
        ld c, #SECOND_JOYSTICK
        call read_joystick
        read_keys 4
        key_means 7, BIT_SELECT ; R
        read_keys 5
        key_means 1, BIT_START  ; T
        ld a, c
        ld (cw_msx_held + 1), a
        ret
