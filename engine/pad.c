#include "engine/directions.h"
#include "engine/engine.h"

CW_SHARED cw_pad cw_pads[2];

CW_INLINE void read_pad(uint8_t number)
{
    uint8_t held = cw_resolve_buttons(cw_port_pad(number)), before = cw_pads[number].held;
    cw_pads[number].held = held;
    cw_pads[number].pressed = held & ~before;
    cw_pads[number].released = before & ~held;
}

void cw_read_pads(void)
{
    read_pad(0);
    if (CW_USES_SECOND_PAD)
        read_pad(1);
}
