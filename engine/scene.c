/* What Start does: it leaves a scene that has a `next`, and pauses play if there is a `pause`. */
#include "engine/engine.h"

void cw_run_scene(void)
{
    uint8_t map = cw_map();
    if (!(cw_pads[0].pressed & CW_START))
        return;
    if (!cw_map_is_scene[map]) {
        if (CW_PAUSE_TEXT >= 0)
            cw_say(CW_PAUSE_TEXT);
    } else if (cw_map_next[map] != CW_NOWHERE) {
        if (cw_map_restarts[map])
            cw_new_game();
        if (CW_SEEDS_AT_START)
            cw_seed(cw_ticks());
        cw_go(cw_map_next[map]);
    }
}
