/* `select` does what differs between targets, `b` takes a few frames, `start` loads the map again,
 * and the second pad's `a` is counted. */
#include "game.h"

void differ(void);

void obey_pad(void)
{
    uint8_t pressed = cw_pads[0].pressed;
    if (pressed & CW_SELECT)
        differ();
    if (pressed & CW_B)
        for (volatile uint16_t i = 0; i < 4000; i++)
            vars.toil++;
    if (pressed & CW_START)
        cw_go(MAP_FIELD);
    if (cw_pads[1].pressed & CW_A)
        vars.second_pad++;
}
