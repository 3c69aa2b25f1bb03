; A port for MAME's Intellivision, under cp1610.lua. `put` prints a byte.
PRINT = $0500
STOP = $0501

        .org    $5000
        .word   0, 0, 0, 0, <reset, >reset, 0, 0, 0, 0, 0, 0, 0

reset:  JSR     R5, cw_prepare
        JSR     R5, _cw_main
        MVO     R0, STOP
@stop:  B       @stop

_put::  MVO     R0, PRINT
        JR      R5
