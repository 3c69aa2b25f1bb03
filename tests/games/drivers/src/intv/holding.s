; The interrupt is held for a long time here, so the one that follows comes at any point in a frame. It
; is given nothing to show.
_hold_interrupts::
        MVI     _cw_intv_work, R0
        TSTR    R0
        BNEQ    _hold_interrupts
        MVO     R0, _cw_intv_is_showing
        DIS
        JR      R5

_allow_interrupts::
        EIS
        JR      R5
