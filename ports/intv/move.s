; Twin: cw_move_actors_twin. Changes every register. 45 cycles for a free slot, 100 for a still actor,
; 420 for one that moves both ways, 90 to 250 more if it eases, and 450 for each grid line crossed.
;
; R4 walks through the record. The high half of a cell that is written as half of a word is not 0.
        .include "intv.inc"

        .words  _cw_intv_steps

GRID_LINE = 1 << CW_CELL_SHIFT << 8     ; in a pixel's low byte and its fraction
TO_DO = CW_NOTE_Y_TO_DO | CW_NOTE_X_TO_DO

        .ram
end:    .res    1
note:   .res    1
record: .res    1
ahead:  .res    1               ; the row or column that an edge is entering

; move_along AXIS, with R4 at its velocity. It leaves R4 after its size.
        .macro  move_along
        get_word R4, R1
        MOVR    R4, R5
        get_word R4, R2
        TSTR    R1
        BMI     backward_\1
        BEQ     still_\1
        INCR    R4
        MVI@    R4, R3
        SWAP    R3
        ADDR    R2, R3
        DECR    R3
        MOVR    R3, R0
        ADDR    R1, R0
        XORR    R3, R0
        ANDI    #GRID_LINE, R0
        BNEQ    cross_\1
forward_\1:
        ADDR    R1, R2
        put_word R2, R5
        BC      carry_\1
moved_\1:
        .end

; The rest of it, out of line: the_rest AXIS, OTHER AXIS, forward, backward, what is left to do
        .macro  the_rest
still_\1:
        ADDI    #2, R4
        B       moved_\1
backward_\1:
        ADDI    #2, R4
        MOVR    R2, R0
        ADDR    R1, R0
        XORR    R2, R0
        ANDI    #GRID_LINE, R0
        BNEQ    cross_\1
back_\1:
        ADDR    R1, R2
        put_word R2, R5
        BC      moved_\1
carry_\1:
        MOVR    R5, R2
        MVI@    R2, R0
        TSTR    R1
        BPL     @up
        SUBI    #2, R0
@up:    INCR    R0
        MVO@    R0, R2
        B       moved_\1

cross_\1:
        MOVR    R4, R3
        SUBI    #CW_AT_V\1 + 6, R3
        MVI@    R3, R0
        SARC    R0
        .assert CW_IS_GHOST == 1
        BC      @free
        MVO     R3, record
        INCR    R5
        TSTR    R1
        get_word R5, R0
        BMI     @behind
        ADD@    R5, R0
        ANDI    #$FF, R2
        BNEQ    @over
        DECR    R0
@over:  cell_of R0
        INCR    R0
        B       @across
@behind:
        cell_of R0
        DECR    R0
@across:
        MVO     R0, ahead
        MOVR    R3, R5
        ADDI    #CW_AT_\2_FRACTION, R5
        MVI@    R5, R3
        get_word R5, R1
        MVI@    R5, R2
        ADDR    R1, R2
        ANDI    #$FF, R3
        BNEQ    @last
        DECR    R2
@last:  cell_of R1
        cell_of R2
        SUBR    R1, R2
        JSR     R5, cw_intv_cells_across_\1
        MVI     record, R4
        ADDI    #CW_AT_V\1, R4
        get_word R4, R1
        MOVR    R4, R5
        SARC    R0
        .assert CW_CELL_SOLID == 1
        BC      @wall
        ANDI    #CW_CARE_BITS >> 1, R0
        BNEQ    @care
        get_word R4, R2
        ADDI    #2, R4
@free:  TSTR    R1
        BPL     forward_\1
        B       back_\1
@care:  MVII    #\5, R3
        B       list_and_skip

@wall:  ADDI    #3, R4
        MVI     ahead, R0
        SLL     R0, 2
        SLL     R0, CW_CELL_SHIFT - 2
        MVII    #\3, R3
        SUB@    R4, R0
        TSTR    R1
        BPL     @stop
        MVII    #\4, R3
        DECR    R4
        ADD@    R4, R0
        ADDI    #1 << CW_CELL_SHIFT, R0
@stop:  CLRR    R2
        MVO@    R2, R5
        put_word R0, R5
        MVI     record, R2
        MVI@    R2, R0
        NEGR    R1
        ANDI    #CW_IS_BOUNCY, R0
        .if     CW_USES_GRAVITY && CW_AT_V\1 == CW_AT_VY
        BEQ     @halt
        ADDI    #CW_AT_GRAVITY, R2
        MVI@    R2, R0
        TSTR    R0
        BEQ     @turn
        .else
        BNEQ    @turn
        .end
@halt:  CLRR    R1
@turn:  SUBI    #5, R5
        put_word R1, R5
        JSR     R5, meet_wall
        B       moved_\1
        .end

; R5 is at the goal and R4 at the velocity, and each steps past it.
        .macro  ease
        get_word R5, R1
        get_word R4, R0
        SUBR    R0, R1
        BEQ     @eased\@
        BMI     @less\@
        ADDI    #3, R1
@less\@:
        SAR     R1, 2
        ADDR    R1, R0
        SUBI    #2, R4
        put_word R0, R4
@eased\@:
        .end

        .code
_cw_move_actors::
        PSHR    R5
        CLRR    R0
        MVO     R0, _cw_listed_count
        MVI     _cw_slot_end, R0
        field_of R0, 0
        MVO     R0, end
        MVII    #_cw_actor_bytes, R4
        B       test

not_moving:
        DECR    R4
free:   ADDI    #CW_SLOT_STEP - 1, R4
test:   CMP     end, R4
        BC      finished
actor:  MVI@    R4, R2
        CMPI    #CW_IS_LIVE, R2
        BNC     free
        MOVR    R4, R1
        MVI@    R4, R0
        DECR    R0
        BMI     animated
        MVO@    R0, R1
        BEQ     next_pose
animated:
        CMPI    #CW_IS_LIVE | CW_IS_MOVING, R2
        BNC     not_moving
        MVI@    R4, R0
        MVO     R0, note
        TSTR    R0
        BNEQ    clear_walls
cleared:
        .if     CW_USES_GRAVITY
        MOVR    R4, R5
        ADDI    #CW_AT_GRAVITY - CW_AT_VY, R5
        MVI@    R5, R3
        TSTR    R3
        BNEQ    fall
        .end
        ANDI    #CW_IS_EASED * CW_USES_EASING | CW_IS_CAREFUL, R2
        BNEQ    unusual
accelerated:
        move_along Y
        move_along X
        ADDI    #CW_SLOT_STEP - CW_AT_WIDTH - 1, R4
        CMP     end, R4
        BNC     actor
finished:
        PULR    PC

next_pose:
        MOVR    R4, R5
        ADDI    #CW_AT_POSE - CW_AT_WALLS, R5
        get_word R5, R3
        ADDR    R3, R3
        ADDI    #_cw_intv_steps, R3
        MVI@    R3, R0
        SUBI    #2, R5
        put_word R0, R5
        INCR    R3
        MVI@    R3, R0
        MVO@    R0, R1
        B       animated

clear_walls:
        CLRR    R0
        DECR    R4
        MVO@    R0, R4
        B       cleared

        .if     CW_USES_GRAVITY
fall:   get_word R4, R0
        ADDR    R3, R0
        get_word R5, R1
        CMPR    R1, R0
        BLE     @below
        MOVR    R1, R0
@below: SUBI    #2, R4
        put_word R0, R4
        .if     CW_USES_EASING
        ADDI    #2, R5
        MOVR    R2, R0
        ANDI    #CW_IS_EASED, R0
        BNEQ    ease_across
        .end
        SUBI    #2, R4
        B       eased
        .end

unusual:
        .if     CW_USES_EASING
        CMPI    #CW_IS_EASED, R2
        BNC     careful
        MOVR    R4, R5
        ADDI    #CW_AT_GOAL_VY - CW_AT_VY, R5
        ease
ease_across:
        ADDI    #CW_AT_VX - CW_AT_VY - 2, R4
        ease
        SUBI    #CW_AT_VX + 2 - CW_AT_VY, R4
        .end
eased:  ANDI    #CW_IS_CAREFUL, R2
        BEQ     accelerated
careful:
        SUBI    #CW_AT_VY, R4
        MVO     R4, record
        MVII    #TO_DO, R3
list_and_skip:
        JSR     R5, list
        MVI     record, R4
        ADDI    #CW_SLOT_STEP, R4
        B       test

        the_rest Y, X, CW_DOWN, CW_UP, TO_DO
        the_rest X, Y, CW_RIGHT, CW_LEFT, CW_NOTE_X_TO_DO

; R3 is the side. It keeps R4.
meet_wall:
        MVI     record, R1
        MVI@    R1, R2
        ADDI    #CW_AT_WALLS, R1
        MVI@    R1, R0
        ADDR    R3, R0
        MVO@    R0, R1
        ANDI    #CW_IS_WATCHED, R2
        BEQ     listed
        AND     note, R3
        BNEQ    listed

; Lists the actor, unless it just has been, and gives it its note and R3. It keeps R4.
list:   ADD     note, R3
        MVI     record, R0
        slot_of R0
        MVI     _cw_listed_count, R1
        MVII    #_cw_listed - 1, R2
        ADDR    R1, R2
        TSTR    R1
        BEQ     @new
        CMP@    R2, R0
        BEQ     @note
@new:   INCR    R1
        MVO     R1, _cw_listed_count
        INCR    R2
        MVO@    R0, R2
@note:  ADDI    #_cw_notes - 1, R1
        MVO@    R3, R1
listed: JR      R5
