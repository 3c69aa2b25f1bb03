/* Directions move the camera, `a` takes the next size of step, `b` teleports, `select` adds to a
 * row of markers and `start` goes to the other map. */
#include "game.h"

static const uint8_t STEPS[] = {1, 8, 9, 16};

static int16_t along(uint8_t less, uint8_t more)
{
    uint8_t held = cw_pads[0].held, step = STEPS[vars.step & 3];
    return held & more ? step : held & less ? -step : 0;
}

void obey_pad(void)
{
    uint8_t pressed = cw_pads[0].pressed;
    int16_t x = cw_camera_x() + along(CW_LEFT, CW_RIGHT);
    int16_t y = cw_camera_y() + along(CW_UP, CW_DOWN);
    if (pressed & CW_A)
        vars.step++;
    if (pressed & CW_B) {
        x = (x + 1237) & 2047;
        y = (y + 309) & 511;
    }
    if (pressed & CW_SELECT)
        cw_spawn(KIND_MARKER, 17 * vars.crowd++, 43);
    if (pressed & CW_START)
        cw_go(cw_map() == MAP_LARGE ? MAP_SMALL : MAP_LARGE);
    cw_camera_look_at(x + 80, y + 64);
}
