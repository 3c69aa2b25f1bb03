; Reads faster than an MSX1 can while its picture shows, for longer than a vertical blank.

        .include "msx.inc"
        .area _CODE

_rush_video::
        ld b, #0
1$:     .rept 8
        in a, (VDP_DATA)
        .endm
        djnz 1$
        ret
