; The actors' bytes, and the pointers through which assembly reads the pose tables.

        .include "nes.inc"
        .export find_poses

        .segment "PAGES"
        .align 256
_cw_actor_bytes: .res (CW_AT_LIFT + CW_USES_LIFT) * CW_SLOTS

        .segment "FAST": zeropage
pose_pointers: .res 2 * CW_POSE_TABLES
pose_page:     .res 1

        .segment "CODE"

.proc find_poses
        lda _nes_pose_tables
        ldy _nes_pose_tables+1
        ldx #0
table:  sta pose_pointers,x
        sty pose_pointers+1,x
        clc
        adc #<CW_NES_POSES
        pha
        tya
        adc #>CW_NES_POSES
        tay
        pla
        inx
        inx
        cpx #2 * CW_POSE_TABLES
        bne table
        rts
.endproc

.if CW_NES_POSES > 256
; Moves the pointers to page A. Changes A and Y. 150 cycles.
turn_pose_page:
        tay
        sec
        sbc pose_page
        sty pose_page
        tay
    .repeat ::CW_POSE_TABLES, table
        tya
        clc
        adc pose_pointers + 2 * table + 1
        sta pose_pointers + 2 * table + 1
    .endrepeat
        rts
.endif

.if CW_NES_STREAMS
        .export _nes_slot_of_kind

; Gives the last live slot of kind A, or $FF. Changes every register. 11 cycles a slot.
.proc _nes_slot_of_kind
        ldy _cw_slot_end
next:   dey
        bmi done
        cmp KIND,y
        bne next
        ldx FLAGS,y
        bpl next
done:   tya
        ldx #0
        rts
.endproc
.endif
