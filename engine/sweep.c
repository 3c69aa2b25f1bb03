/* Tells when a moving point enters any of a map's rectangles, at no cost for the others.
 *
 * For each axis the build sorts the points where some rectangle begins or ends. A sweep stands
 * between two of those crossings, and only when the point passes one is anything read.
 */
#include "engine/engine.h"

cw_crossing_record cw_crossing;
int16_t cw_sweep_below[CW_SWEEPS], cw_sweep_above[CW_SWEEPS];
static uint16_t above_at[CW_SWEEPS]; /* the offset of the crossing above */

CW_OUT_OF_LINE static void read_crossing(uint8_t sweep, uint16_t offset)
{
    cw_read(&cw_crossing, &cw_this_map.sweeps[sweep], offset, sizeof cw_crossing);
}

CW_OUT_OF_LINE static int16_t point_at(uint8_t sweep, uint16_t offset)
{
    static int16_t point;
    cw_read(&point, &cw_this_map.sweeps[sweep], offset, sizeof point);
    return point;
}

void cw_start_sweep(uint8_t sweep)
{
    above_at[sweep] = sizeof cw_crossing;
    cw_sweep_below[sweep] = -CW_FAR_AWAY;
    cw_sweep_above[sweep] = point_at(sweep, sizeof cw_crossing);
}

/* Moves toward the position. Gives true, with cw_crossing, on entering a rectangle's range along
 * this axis, and false on arriving. */
bool cw_sweep_to(uint8_t sweep, int16_t position)
{
    uint8_t axis = sweep & 1;
    while (position >= cw_sweep_above[sweep]) {
        read_crossing(sweep, above_at[sweep]);
        above_at[sweep] += sizeof cw_crossing;
        cw_sweep_below[sweep] = cw_crossing.at;
        cw_sweep_above[sweep] = point_at(sweep, above_at[sweep]);
        if (cw_crossing.at == cw_crossing.low[axis])
            return true;
    }
    while (position < cw_sweep_below[sweep]) {
        above_at[sweep] -= sizeof cw_crossing;
        read_crossing(sweep, above_at[sweep]);
        cw_sweep_above[sweep] = cw_crossing.at;
        cw_sweep_below[sweep] = point_at(sweep, above_at[sweep] - sizeof cw_crossing);
        if (cw_crossing.at != cw_crossing.low[axis])
            return true;
    }
    return false;
}

bool cw_crossing_holds(uint8_t axis, int16_t position)
{
    return position >= cw_crossing.low[axis] && position <= cw_crossing.high[axis];
}
