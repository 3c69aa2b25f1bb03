/* Tells when a moving point enters any of a map's rectangles, at no cost for the others.
 *
 * For each axis the build sorts the points where some rectangle begins or ends. A sweep stands
 * between two of those crossings, and only when the point passes one is anything read.
 */
#include "engine/engine.h"

cw_crossing_record cw_crossing;
int16_t cw_sweep_below[CW_SWEEPS];
uint16_t cw_sweep_gap[CW_SWEEPS];  /* from there to the crossing above */
static cw_far below_at[CW_SWEEPS]; /* the crossing below */

CW_OUT_OF_LINE static void read_crossing(uint8_t sweep)
{
    cw_read(&cw_crossing, &below_at[sweep], 0, sizeof cw_crossing);
}

static void stand_above_crossing(uint8_t sweep)
{
    cw_sweep_below[sweep] = cw_crossing.at;
    cw_sweep_gap[sweep] = cw_crossing.gap_above;
}

void cw_start_sweep(uint8_t sweep)
{
    below_at[sweep] = cw_this_map.sweeps[sweep];
    read_crossing(sweep);
    stand_above_crossing(sweep);
}

/* Moves toward the position. Gives true, with cw_crossing, on entering a rectangle's range along
 * this axis, and false on arriving. */
bool cw_sweep_to(uint8_t sweep, int16_t position)
{
    while (!cw_sweep_is_quiet(sweep, position)) {
        if (position >= cw_sweep_below[sweep]) {
            below_at[sweep].address += sizeof cw_crossing;
            read_crossing(sweep);
            stand_above_crossing(sweep);
            if (cw_crossing.is_start)
                return true;
        } else {
            read_crossing(sweep);
            below_at[sweep].address -= sizeof cw_crossing;
            cw_sweep_below[sweep] = cw_crossing.at - cw_crossing.gap_below;
            cw_sweep_gap[sweep] = cw_crossing.gap_below;
            if (!cw_crossing.is_start)
                return true;
        }
    }
    return false;
}
