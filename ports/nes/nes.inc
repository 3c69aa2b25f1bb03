; The hardware's registers, and what the port's assembly files share.

        .include "constants.inc"
        .macpack longbranch
        .globalzp _cw_bank, ptr1, ptr2, ptr3, ptr4, tmp1, tmp2, tmp3, tmp4
        .global cw_set_bank, _cw_actor_bytes, _cw_slot_end

PPU_CONTROL = $2000
PPU_MASK    = $2001
PPU_STATUS  = $2002
OAM_ADDRESS = $2003
PPU_SCROLL  = $2005
PPU_ADDRESS = $2006
PPU_DATA    = $2007
DMC_CONTROL = $4010
OAM_DMA     = $4014
APU_STATUS  = $4015
PADS        = $4016
APU_FRAME   = $4017

MMC3_SELECT    = $8000
MMC3_BANK      = $8001
MMC3_MIRRORING = $A000
MMC3_RAM       = $A001
MMC3_LATCH     = $C000
MMC3_RELOAD    = $C001
MMC3_IRQ_OFF   = $E000
MMC3_IRQ_ON    = $E001

; The NMI on, and 8 x 16 sprites. Every sprite's tile is odd, and so comes from $1000, while the
; scenery comes from $0000: the MMC3 counts lines by that change of address.
CONTROL      = %10100000
CONTROL_DOWN = %00000100
SHOW_SCENERY = %00001000        ; neither shows in the leftmost 8 px
SHOW_SPRITES = %00010000

OAM  = $0200
SAVE = $7800

.define FIELD(at) _cw_actor_bytes + (at) * CW_FIELD_STEP
FLAGS      = FIELD CW_AT_FLAGS
KIND       = FIELD CW_AT_KIND
X_FRACTION = FIELD CW_AT_X_FRACTION
Y_FRACTION = FIELD CW_AT_Y_FRACTION
X_PIXEL    = FIELD CW_AT_X
Y_PIXEL    = FIELD CW_AT_Y
VX         = FIELD CW_AT_VX
VY         = FIELD CW_AT_VY
WIDTH      = FIELD CW_AT_WIDTH
HEIGHT     = FIELD CW_AT_HEIGHT
WALLS      = FIELD CW_AT_WALLS
GROUPS     = FIELD CW_AT_GROUPS
POSE       = FIELD CW_AT_POSE
WAIT       = FIELD CW_AT_WAIT
HIGH       = CW_FIELD_STEP      ; from a word's low byte to its high one

CELL_SIZE = 1 << CW_CELL_SHIFT
CELL_MASK = CELL_SIZE - 1

; Shows bank A, unless it is there already. Changes A.
.macro need_bank
        .local there
        cmp _cw_bank
        beq there
        jsr cw_set_bank
there:
.endmacro

; A pointer to each pose table, moved to the page of 256 poses that was last asked for.
        .globalzp pose_pointers, pose_page
        .global _nes_pose_tables, turn_pose_page
.define POSE_TABLE(table) (pose_pointers + 2 * (table)),y

; Makes POSE_TABLE give the entries of the pose of slot X. Changes A and Y.
.macro select_pose
        .local there
    .if ::CW_NES_POSES > 256
        lda POSE+HIGH,x
        cmp pose_page
        beq there
        jsr turn_pose_page
there:
    .endif
        ldy POSE,x
.endmacro
