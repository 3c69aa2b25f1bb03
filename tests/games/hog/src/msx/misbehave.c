#include "game.h"

void rush_video(void);

void misbehave(void)
{
    if (cw_pads[0].pressed & CW_START)
        rush_video();
}
