; Animation and motion for every actor (engine/hot_move.c).
;
; An axis is moved first and checked afterwards. Only an edge that has crossed a grid line leaves
; the loop, to be probed and then kept, set against the wall, or taken back for the careful C.

        .include "nes.inc"
        .import probe, _cw_listed, _cw_listed_count, _cw_notes
        .importzp probe_x, probe_y, probe_across, probe_down
        .export _cw_move_actors

        .assert CW_IS_LIVE = $80 && CW_CELL_SOLID = 1, error

note  = tmp1                    ; the WALLS from before the move, if `noted` is this slot
noted = tmp2
slots = tmp3
gap   = tmp4

.if CW_USES_GRAVITY
GRAVITY = FIELD CW_AT_GRAVITY
FALL    = FIELD CW_AT_FALL
.endif
.if CW_USES_EASING
GOAL_VX = FIELD CW_AT_GOAL_VX
GOAL_VY = FIELD CW_AT_GOAL_VY
.endif

; Moves along one axis. `crossed` is called if the leading edge crosses a grid line, and sets the
; carry if it took the move back.
.macro step fraction, pixel, velocity, size, crossed, refused
        .local whole, carry, carried, perhaps, check, backward, borrow, borrowed, over, done
        clc
        lda velocity,x
        beq whole
        adc fraction,x
        sta fraction,x
whole:  lda velocity+HIGH,x
        bmi backward
        adc pixel,x
        sta pixel,x
        bcs carry
; The edge has crossed if it is now less far into its cell than it has moved.
carried:
        ldy fraction,x
        cpy #1
        adc size,x
        sec
        sbc #1
        and #CELL_MASK
        cmp velocity+HIGH,x
        beq perhaps
        bcs done
check:  jsr crossed
        bcc done
        jmp refused
perhaps:
        dey
        tya
        cmp velocity,x
        bcs done
        bcc check
carry:  inc pixel+HIGH,x
        bcs carried
borrow: dec pixel+HIGH,x
        bcc borrowed
over:   tya
        sta pixel,x
        jmp check
backward:
        adc pixel,x
        bcc borrow
borrowed:
        tay
        eor pixel,x
        and #CELL_SIZE
        bne over
        tya
        sta pixel,x
done:
.endmacro

; Sets the probe across an axis to the cells that the box touches.
.macro probe_box fraction, pixel, size, start, extent
        lda pixel+HIGH,x
        sta start+1
        lda fraction,x
        cmp #1
        lda pixel,x
        sta start
        and #CELL_MASK
        adc size,x
        sbc #0
    .repeat ::CW_CELL_SHIFT
        lsr
    .endrepeat
        sta extent
.endmacro

; The `crossed` of `step`. `edge` and `extent` are the probe's variables along the axis.
.macro cross fraction, pixel, velocity, size, edge, extent, forward_side, backward_side
        .local free, look, solid, backward, placed, stop, told
        lda FLAGS,x
        .assert CW_IS_GHOST = 1, error
        lsr
        bcs free
    .if forward_side = ::CW_DOWN
        probe_box X_FRACTION, X_PIXEL, WIDTH, probe_x, probe_across
    .else
        probe_box Y_FRACTION, Y_PIXEL, HEIGHT, probe_y, probe_down
    .endif
        lda #0
        sta extent
        ldy velocity+HIGH,x
        bmi look
        ldy fraction,x
        cpy #1
        lda size,x
        sbc #0
look:   clc
        adc pixel,x
        sta edge
        lda pixel+HIGH,x
        adc #0
        sta edge+1
        jsr probe
        lsr
        bcs solid
        and #CW_CARE_BITS >> 1
        beq free

        lda fraction,x
        sec
        sbc velocity,x
        sta fraction,x
        lda pixel,x
        sbc velocity+HIGH,x
        sta pixel,x
        lda velocity+HIGH,x
        and #$80
        beq :+
        lda #$FF
:       eor #$FF
        adc pixel+HIGH,x
        sta pixel+HIGH,x
        sec
        rts
free:   clc
        rts

solid:  lda #0
        sta fraction,x
        lda edge
        ldy velocity+HIGH,x
        bmi backward
        and #<~CELL_MASK
        sbc size,x
        sta pixel,x
        lda edge+1
        sbc #0
        ldy #forward_side
        bne placed
backward:
        ora #CELL_MASK
        adc #0
        sta pixel,x
        lda edge+1
        adc #0
        ldy #backward_side
placed: sta pixel+HIGH,x

        lda FLAGS,x
        and #CW_IS_BOUNCY
        beq stop
    .if ::CW_USES_GRAVITY && forward_side = ::CW_DOWN
        lda GRAVITY,x
        bne stop
    .endif
        sec
        lda #0
        sbc velocity,x
        sta velocity,x
        lda #0
        sbc velocity+HIGH,x
        sta velocity+HIGH,x
        jmp meet_wall
stop:   lda #0
        sta velocity,x
        sta velocity+HIGH,x
        jmp meet_wall
.endmacro

; A quarter of the way, rounded away from zero.
.macro ease velocity, goal
        .local quarter, arrived, different
        lda goal,x
        cmp velocity,x
        bne different
        lda goal+HIGH,x
        cmp velocity+HIGH,x
        beq arrived
different:
        sec
        lda goal,x
        sbc velocity,x
        sta gap
        lda goal+HIGH,x
        sbc velocity+HIGH,x
        bmi quarter
        tay
        lda gap
        clc
        adc #3
        sta gap
        tya
        adc #0
quarter:
    .repeat 2
        cmp #$80
        ror
        ror gap
    .endrepeat
        tay
        lda gap
        clc
        adc velocity,x
        sta velocity,x
        tya
        adc velocity+HIGH,x
        sta velocity+HIGH,x
arrived:
.endmacro

.macro forget_walls
        lda WALLS,x
        sta note
        stx noted
        lda #0
        sta WALLS,x
.endmacro

.if CW_USES_GRAVITY
.macro fall
        .local done, compared
        lda GRAVITY,x
        beq done
        clc
        adc VY,x
        sta VY,x
        bcc :+
        inc VY+HIGH,x
:       cmp FALL,x
        lda VY+HIGH,x
        sbc FALL+HIGH,x
        bvc compared
        eor #$80
compared:
        bmi done
        lda FALL,x
        sta VY,x
        lda FALL+HIGH,x
        sta VY+HIGH,x
done:
.endmacro
.else
.macro fall
.endmacro
.endif

        .segment "CODE"

; Twin: cw_move_actors_twin. Changes every register. About 160 cycles for an actor that moves, 45
; for one that does not, 45 more for a new pose, 60 to 190 for easing, and 400 when an edge crosses a line.
.proc _cw_move_actors
        lda _cw_bank
        pha
        lda _cw_slot_end
        sta slots
        ldx #0
        stx _cw_listed_count
        stx note
        stx noted
        cpx slots
        bcc actor
        pla
        rts

advance:
        lda _nes_pose_tables+2
        need_bank
        select_pose
    .if ::CW_NES_POSES > 256
        lda POSE_TABLE CW_POSE_NEXT + 1
        sta POSE+HIGH,x
    .endif
        lda POSE_TABLE CW_POSE_NEXT
        sta POSE,x
        select_pose
        lda POSE_TABLE CW_POSE_TICKS
        sta WAIT,x
        lda FLAGS,x
        bmi animated

against_wall:
        forget_walls
        beq pull

other:  cmp #CW_IS_MOVING
        jcs unusual
skip:   inx
        cpx slots
        jcs finish
actor:  lda FLAGS,x
        bpl skip
        ldy WAIT,x
        beq animated
        dec WAIT,x
        beq advance
animated:
        and #CW_IS_MOVING | CW_IS_CAREFUL | (CW_IS_EASED * CW_USES_EASING)
        cmp #CW_IS_MOVING
        bne other
        lda WALLS,x
        bne against_wall
pull:   fall
move:   step Y_FRACTION, Y_PIXEL, VY, HEIGHT, cross_y, refuse_y
        step X_FRACTION, X_PIXEL, VX, WIDTH, cross_x, refuse_x
        inx
        cpx slots
        bcs finish
        jmp actor
finish: pla
        need_bank
        rts

unusual:
        forget_walls
    .if ::CW_USES_EASING
        lda FLAGS,x
        and #CW_IS_EASED
        jeq eased
        ease VX, GOAL_VX
      .if ::CW_USES_GRAVITY
        lda GRAVITY,x
        bne eased
      .endif
        ease VY, GOAL_VY
eased:
    .endif
        fall
        lda FLAGS,x
        and #CW_IS_CAREFUL
        jeq move
refuse_y:
        lda #CW_NOTE_Y_TO_DO | CW_NOTE_X_TO_DO
        bne refuse
refuse_x:
        lda #CW_NOTE_X_TO_DO
refuse: jsr take_note
        ora note
        sta note
        jsr list
        jmp skip
.endproc

.proc cross_y
        cross Y_FRACTION, Y_PIXEL, VY, HEIGHT, probe_y, probe_down, ::CW_DOWN, CW_UP
.endproc

.proc cross_x
        cross X_FRACTION, X_PIXEL, VX, WIDTH, probe_x, probe_across, ::CW_RIGHT, CW_LEFT
.endproc

; Makes `note` that of slot X. An actor that was against no wall has not set it.
take_note:
        cpx noted
        beq :+
        stx noted
        pha
        lda #0
        sta note
        pla
:       rts

; Notes side Y, and lists the actor if it is watched and the wall is news. Clears the carry.
meet_wall:
        jsr take_note
        tya
        ora WALLS,x
        sta WALLS,x
        tya
        and note
        bne listed
        lda FLAGS,x
        and #CW_IS_WATCHED
        beq listed
; Lists slot X with its note, once however often it is called.
list:   txa
        ldy _cw_listed_count
        dey
        bmi append
        cmp _cw_listed,y
        beq again
append: iny
        sta _cw_listed,y
        inc _cw_listed_count
again:  lda note
        sta _cw_notes,y
listed: clc
        rts
