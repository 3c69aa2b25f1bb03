/* The desktop's sound chip. */
#include "ports/desktop/desktop.h"

const int16_t *cw_desktop_sound(void)
{
    static int16_t samples[CW_FRAME_SAMPLES];
    return samples;
}
