/* The packed assets, which the build leaves in the folder where this is assembled. */
    .section .rodata
    .globl cw_rom
cw_rom:
    .incbin "assets.bin"
    .include "assets.inc"
    .section .note.GNU-stack, "", %progbits
