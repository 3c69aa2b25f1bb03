; The hot loops that look for actors.
        .include "intv.inc"

        .words  _cw_stage, _cw_stage_size

        .ram
end:    .res    1
down:   .res    1
own_kind: .res  1               ; which is passed over up to
own_end: .res   1               ; this address

; With R4 at a box's pixel: overlaps AXIS, SIZE, where to go if not
        .macro  overlaps
        get_word R4, R0
        MVI@    R4, R1
        SUB     _cw_query_\1, R0
        DECR    R1
        ADDR    R1, R0
        ADD     _cw_query_\2, R1
        CMPR    R1, R0
        BC      \3
        .end

; Twin: cw_find_overlaps_twin. Changes every register. 260 cycles, 48 a slot, and 90 or 170 more for
; each in one of the groups.
        .code
_cw_find_overlaps::
        PSHR    R5
        MOVR    R0, R2
        CLRR    R0
        MVO     R0, own_end
        MVII    #_cw_actor_bytes + CW_AT_GROUPS, R3
        .if     CW_USES_CONTACTS
        B       search

; Twin: cw_seek_twin. The same, but for 330 cycles.
_cw_seek::
        PSHR    R5
        field_of R0, CW_AT_Y
        MOVR    R0, R4
        get_word R4, R1
        MVO     R1, _cw_query_y
        MVI@    R4, R1
        MVO     R1, _cw_query_height
        ADDI    #CW_AT_X - CW_AT_HEIGHT - 1, R4
        get_word R4, R1
        MVO     R1, _cw_query_x
        MVI@    R4, R1
        MVO     R1, _cw_query_width
        MOVR    R4, R3
        ADDI    #CW_SLOT_STEP, R3
        MVO     R3, own_end
        ADDI    #CW_AT_KIND - CW_AT_GROUPS, R4
        MVI@    R4, R1
        MVO     R1, own_kind
        ADDI    #_cw_kind_seeks, R1
        MVI@    R1, R2
        ADDI    #_cw_kind_seeks_others - _cw_kind_seeks, R1
        MVI@    R1, R0
        TSTR    R0
        BEQ     search
        MVII    #_cw_actor_bytes + CW_AT_GROUPS, R3
        .end

; R3 is at a record's groups, R2 has those that are sought, and R5 is after what has been found.
search: MVII    #_cw_found, R5
        MVI     _cw_slot_end, R0
        field_of R0, 0
        MVO     R0, end
        CMPR    R0, R3
        BC      @done
@slot:  MVI@    R3, R0
        ANDR    R2, R0
        BNEQ    @near
@next:  ADDI    #CW_SLOT_STEP, R3
        CMP     end, R3
        BNC     @slot
@done:  MOVR    R5, R0
        SUBI    #_cw_found, R0
        MVO     R0, _cw_found_count
        PULR    PC

@near:  MOVR    R3, R4
        SUBI    #CW_AT_GROUPS - CW_AT_X, R4
        overlaps x, width, @next
        SUBI    #CW_AT_GROUPS - CW_AT_Y, R4
        overlaps y, height, @next
        CMP     own_end, R3
        BC      @found
        ADDI    #CW_AT_KIND - CW_AT_HEIGHT - 1, R4
        MVI@    R4, R0
        CMP     own_kind, R0
        BEQ     @next
@found: MOVR    R3, R0
        slot_of R0
        MVO@    R0, R5
        B       @next

; Twin: cw_find_strays_twin. Changes every register. 220 cycles, and 135 for an actor whose top left is
; on the stage.

; With R0 as far as a pixel is along the stage and R1 the kind: reaches before, after, size
        .macro  reaches
        MOVR    R1, R5
        ADDI    #\2, R5
        MVI@    R5, R5
        ADDR    R5, R0
        ADDI    #\1, R1
        ADD@    R1, R5
        SUBI    #\1, R1
        ADD     \3, R5
        CMPR    R5, R0
        BC      @stray
        .end

        .code
_cw_find_strays::
        PSHR    R5
        CLRR    R0
        MVO     R0, _cw_listed_count
        MVI     _cw_stage, R2
        MVI     _cw_stage + 1, R3
        MVI     _cw_slot_end, R0
        field_of R0, 0
        MVO     R0, end
        MVII    #_cw_actor_bytes, R4
        B       @test
@slot:  MVI@    R4, R0
        CMPI    #CW_IS_LIVE, R0
        BNC     @free
        ADDI    #CW_AT_Y - 1, R4
        get_word R4, R1
        ADDI    #CW_AT_X - CW_AT_Y - 2, R4
        get_word R4, R0
        SUBR    R3, R1
        SUBR    R2, R0
        CMP     _cw_stage_size + 1, R1
        BC      @edge
        CMP     _cw_stage_size, R0
        BC      @edge
@next:  ADDI    #CW_SLOT_STEP - CW_AT_X - 2, R4
@test:  CMP     end, R4
        BNC     @slot
        PULR    PC
@free:  ADDI    #CW_SLOT_STEP - 1, R4
        B       @test

@edge:  MVO     R1, down
        MOVR    R4, R1
        ADDI    #CW_AT_KIND - CW_AT_X - 2, R1
        MVI@    R1, R1
        reaches _cw_kind_left, _cw_kind_right, _cw_stage_size
        MVI     down, R0
        reaches _cw_kind_above, _cw_kind_below, _cw_stage_size + 1
        B       @next
@stray: MOVR    R4, R0
        slot_of R0
        MVI     _cw_listed_count, R1
        INCR    R1
        MVO     R1, _cw_listed_count
        ADDI    #_cw_listed - 1, R1
        MVO@    R0, R1
        B       @next
