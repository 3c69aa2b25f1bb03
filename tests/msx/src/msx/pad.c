/* What tests/msx_test.c can ask for, each by holding B and one other button. */
#include "engine/engine.h"

void compare_twins(void), rush_video(void);

#if CW_USES_SAVES
/* Counts the times that the game has been switched on, in the last bytes of the battery RAM. */
static void count_runs(void)
{
    cw_save_at = CW_SAVE_SIZE - sizeof vars.runs;
    cw_copy_to = &vars.runs;
    cw_port_read_save(sizeof vars.runs);
    vars.runs++;
    cw_port_write_save(sizeof vars.runs);
}
#endif

/* Sixteen actors that travel together, followed by the camera. */
static void start_flock(void)
{
    for (uint8_t i = 0; i < 16; i++) {
        cw_actor actor = cw_spawn(KIND_BIRD, 120 + i % 4 * 33, 100 + i * 9);
        cw_set_velocity(actor, CW_PX(1.5), CW_PX(1.5));
        if (i == 9)
            cw_camera_follow(actor);
    }
}

void obey_pad(void)
{
    vars.first_pad = cw_pads[0].held;
    vars.second_pad = cw_pads[1].held;
    if (cw_pads[0].held == (CW_B | CW_A))
        compare_twins();
    if (cw_pads[0].held == (CW_B | CW_UP))
        rush_video();
    if (cw_pads[0].held == (CW_B | CW_DOWN))
        start_flock();
#if CW_USES_SAVES
    if (cw_pads[0].held == (CW_B | CW_START))
        count_runs();
#endif
}
