/* Only in the build with every feature. Naming cw_save here gives the cartridge its battery. */
#include "engine/engine.h"

/* Counts the times that the game has been switched on, in the last bytes of the battery RAM. */
static void count_runs(void)
{
    cw_save_at = CW_SAVE_SIZE - sizeof vars.runs;
    cw_copy_to = &vars.runs;
    cw_port_read_save(sizeof vars.runs);
    vars.runs++;
    cw_port_write_save(sizeof vars.runs);
}

static void change_a_cell(void)
{
    int16_t x = cw_camera_x() - 64 + cw_random_below(288);
    cw_set_cell(x, cw_camera_y() - 48 + cw_random_below(224), CELL_MARK);
}

void use_features(void)
{
    if (cw_pads[0].held & CW_SELECT && cw_random_below(3))
        change_a_cell();
    if (cw_pads[0].held == (CW_B | CW_START))
        count_runs();
}
