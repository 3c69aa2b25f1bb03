/* Added to the linker's own script for the core. It gathers every variable of the game, the engine
 * and the port, which together are a snapshot. CW_SCRATCH (desktop.h) leaves one out. */
SECTIONS
{
    .cw_state : ALIGN(32)
    {
        HIDDEN(cw_state_start = .);
        *(.data .bss COMMON)
        . = ALIGN(32);
        HIDDEN(cw_state_end = .);
    }
}
INSERT BEFORE .bss;

SECTIONS
{
    .note.gnu.build-id :
    {
        *(.note.gnu.build-id)
        HIDDEN(cw_build_id_end = .);
    }
}
INSERT BEFORE .dynsym;
