; What the CP1610's linker adds to every program.

; Clears RAM, gives C's variables their first values, and sets the stack pointer. Call it with
; JSR R5 and interrupts off. It changes every register.
cw_prepare::
        MVII    #CW_RAM, R4
        CLRR    R0
@clear: MVO@    R0, R4
        CMPI    #CW_RAM_END, R4
        BNEQ    @clear
        MVII    #cw_stack, SP
        MVII    #cw_initial_values, R4
@next:  MVI@    R4, R1
        TSTR    R1
        BEQ     @done
        MVI@    R4, R0
        MVO@    R0, R1
        B       @next
@done:  JR      R5
