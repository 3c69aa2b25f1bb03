/* `select` alone does nothing here. With a direction it goes wrong, in one of three ways. With `a`
 * it saves, and with `b` it loads. */
#include "game.h"

static int *volatile nowhere;

void differ(void)
{
    if (cw_pads[0].held & CW_A)
        cw_save();
    if (cw_pads[0].held & CW_B)
        cw_load();
    if (cw_pads[0].held & CW_UP)
        *nowhere = 1;
    if (cw_pads[0].held & CW_DOWN)
        vars.toil = cw_x(CW_NOBODY);
    while (cw_pads[0].held & CW_LEFT)
        nowhere = 0;
}
