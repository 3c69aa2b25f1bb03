; Twin: cw_intv_draw_actors_twin. Changes every register. 250 cycles; 40 for a free slot, 160 for an
; actor, and 210 for each of its pieces that shows.
;
; R5 points at the next sprite throughout. Nothing is called, since that would take it.
        .include "intv.inc"

        .words  _cw_intv_field, _cw_intv_poses

ORIGIN_X = _cw_intv_field
ORIGIN_Y = _cw_intv_field + 1
LIMIT_X = _cw_intv_field + 2
LIMIT_Y = _cw_intv_field + 3
FIRST_X = _cw_intv_field + 4
FIRST_Y = _cw_intv_field + 5
FOOT = _cw_intv_field + 6
SPRITE_CELLS = 4
SPRITES_END = _cw_intv_sprites + SPRITE_CELLS * CW_INTV_SPRITES
UPLOADS_END = _cw_intv_uploads + CW_INTV_UPLOAD_CELLS * CW_INTV_UPLOADS
PATTERN_CELLS = 2 * CW_INTV_CARD_CELLS
PATTERN_BYTES = 2 * PATTERN_CELLS

        .ram
record: .res    1               ; the actor's, plus 1
stop:   .res    1               ; the record at which this run of them ends
then:   .res    1               ; and the code that follows it
favourite: .res 1               ; its record, plus 1
start:  .res    1               ; the record whose turn it is
end:    .res    1
pieces: .res    1               ; that are left
cards:  .res    1               ; the next sprite's, as its attributes have them
place:  .res    1               ; in cw_order

        .code
_cw_intv_draw_actors::
        PSHR    R5
        MVII    #_cw_intv_sprites, R5
        MVII    #CW_INTV_IN_GRAM, R0
        MVO     R0, cards
        CLRR    R0
        MVO     R0, favourite
        MVI     _cw_slot_end, R2
        .if     CW_USES_DEPTH
        MVI     _cw_in_order, R1
        CMP     _cw_intv_is_crowded, R1
        BGT     in_order
        .end
        MVI     _cw_intv_turn, R1
        CMPR    R2, R1
        BNC     @turn
        CLRR    R1
@turn:  field_of R1, 0
        MVO     R1, start
        MVI     _cw_favoured, R1
        CMPR    R2, R1
        BC      @none
        MVII    #after_favourite, R0
        field_of R1, 0
        MOVR    R1, R4
        ADDI    #CW_SLOT_STEP, R1
        MVO     R1, stop
        MVO     R0, then
        field_of R2, 0
        MVO     R2, end
        B       actor
@none:  field_of R2, 0
        MVO     R2, end
        B       from_start

after_favourite:
        SUBI    #CW_SLOT_STEP - 1, R4
        MVO     R4, favourite
from_start:
        MVI     start, R4
        MVI     end, R1
        MVII    #up_to_start, R0
run:    MVO     R1, stop
        MVO     R0, then
        CMPR    R1, R4
        BNC     actor
        JR      R0
up_to_start:
        MVII    #_cw_actor_bytes, R4
        MVI     start, R1
        MVII    #all_drawn, R0
        CMPR    R1, R4
        BNC     run
all_drawn:
        CLRR    R0
finish: MVO     R0, _cw_intv_is_crowded
        CLRR    R0
@spare: CMPI    #SPRITES_END, R5
        BC      @done
        MOVR    R5, R1
        CMP@    R1, R0
        BEQ     @done
        MVO@    R0, R1
        ADDI    #SPRITE_CELLS, R5
        B       @spare
@done:  PULR    PC

        .if     CW_USES_DEPTH
in_order:
        MVO     R0, place
        MVO     R0, stop
        MVII    #@next, R0
        MVO     R0, then
@next:  MVI     place, R1
        CMP     _cw_slot_end, R1
        BC      all_drawn
        INCR    R1
        MVO     R1, place
        ADDI    #_cw_order - 1, R1
        MVI@    R1, R1
        field_of R1, 0
        MOVR    R1, R4
        .end

; R4 is a record. R2 and R3 become the actor's place, and R4 then walks through its pieces.
actor:  MVI@    R4, R0
        ANDI    #CW_IS_LIVE | CW_IS_HIDDEN, R0
        CMPI    #CW_IS_LIVE, R0
        BNEQ    next_actor
        CMP     favourite, R4
        BEQ     next_actor
        MVO     R4, record
        ADDI    #CW_AT_Y - 1, R4
        get_word R4, R3
        SUB     ORIGIN_Y, R3
        ADDI    #CW_AT_X - CW_AT_Y - 2, R4
        get_word R4, R2
        SUB     ORIGIN_X, R2
        ADDI    #CW_AT_POSE - CW_AT_X - 2, R4
        get_word R4, R1
        .if     CW_USES_LIFT
        SUB@    R4, R3
        .end
        ADDI    #_cw_intv_poses, R1
        MVI@    R1, R4
        MVI@    R4, R0
        DECR    R0
        BMI     drawn
piece:  MVO     R0, pieces
        MVI@    R4, R0
        ADDR    R2, R0
        CMP     LIMIT_X, R0
        BC      beside
        MVI@    R4, R1
        ADDR    R3, R1
        CMP     LIMIT_Y, R1
        BC      above_or_below
        CMPI    #SPRITES_END, R5
        BC      run_out
        SLR     R0
        ADD     FIRST_X, R0
        MVO@    R0, R5
        MVI@    R4, R0
        CMP     FOOT, R1
        BGT     cut
whole:  SLR     R1
        ADD     FIRST_Y, R1
        ADD@    R4, R1
        MVO@    R1, R5
        MVI     cards, R1
        ADDI    #PATTERN_BYTES, R1
        MVO     R1, cards
        SUBI    #PATTERN_BYTES, R1
        ADD@    R4, R1
        MVO@    R1, R5
        CMP@    R5, R0
        BNEQ    load
next_piece:
        MVI     pieces, R0
        DECR    R0
        BPL     piece
drawn:  MVI     record, R4
next_actor:
        ADDI    #CW_SLOT_STEP - 1, R4
        CMP     stop, R4
        BNC     actor
        MVI     then, PC

beside: INCR    R4
above_or_below:
        ADDI    #CW_INTV_PIECE_WORDS - CW_INTV_PIECE_PATTERN, R4
        B       next_piece

cut:    PSHR    R1
        SUB     FOOT, R1
        SLR     R1
        ADDR    R1, R0
        PULR    R1
        B       whole

; R0 is the pattern plus its cut, R4 is just after the piece, and R5 after the sprite.
load:   PSHR    R4
        SUBI    #CW_INTV_PIECE_WORDS - CW_INTV_PIECE_PATTERN, R4
        MOVR    R0, R1
        SUB@    R4, R1
        BNEQ    @part
        MVI     _cw_intv_upload_end, R4
        CMPI    #UPLOADS_END, R4
        BC      @no_time
        MVII    #_cw_intv_uploaded - 4 * PATTERN_CELLS, R1
        MVO@    R1, R4
        MVI     cards, R1
        ADDI    #GRAM - CW_INTV_IN_GRAM - PATTERN_BYTES, R1
        MVO@    R1, R4
        MVO@    R0, R4
@sent:  MVO     R4, _cw_intv_upload_end
        DECR    R5
        MVO@    R0, R5
        PULR    R4
        B       next_piece

@part:  MVI     _cw_intv_upload_end, R4
        CMPI    #UPLOADS_END - CW_INTV_UPLOAD_CELLS, R4
        BC      @no_time
        PSHR    R2
        MOVR    R1, R2
        SLL     R2, 2
        ADDI    #_cw_intv_uploaded - 4 * PATTERN_CELLS, R2
        MVO@    R2, R4
        MVI     cards, R2
        ADDI    #GRAM - CW_INTV_IN_GRAM - PATTERN_BYTES, R2
        MVO@    R2, R4
        MOVR    R0, R2
        SUBR    R1, R2
        MVO@    R2, R4
        ADDR    R1, R1
        MVII    #_cw_intv_uploaded, R2
        SUBR    R1, R2
        SUBR    R1, R2
        MVO@    R2, R4
        MVI     cards, R2
        ADDI    #GRAM - CW_INTV_IN_GRAM, R2
        SUBR    R1, R2
        MVO@    R2, R4
        MVII    #_cw_intv_zeroes, R2
        MVO@    R2, R4
        PULR    R2
        B       @sent

@no_time:
        PULR    R4
        SUBI    #SPRITE_CELLS, R5
run_out:
        MVI     then, R0
        CMPI    #up_to_start, R0
        BEQ     @its_turn
        CMPI    #all_drawn, R0
        BNEQ    @crowded
@its_turn:
        MVI     record, R1
        DECR    R1
        CMP     start, R1
        BNEQ    @slot
        ADDI    #CW_SLOT_STEP, R1
@slot:  slot_of R1
        MVO     R1, _cw_intv_turn
@crowded:
        MVII    #1, R0
        B       finish
