#include "engine/engine.h"

CW_SHARED uint32_t cw_random_state;

void cw_seed(uint32_t seed)
{
    cw_random_state = seed ? seed : 0x9E3779B9;
}

CW_OUT_OF_LINE static void xorshift(void)
{
    uint32_t state = cw_random_state;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    cw_random_state = state;
}

uint32_t cw_random(void)
{
    xorshift();
    return cw_random_state;
}

uint16_t cw_random_below(uint16_t limit)
{
    if (limit <= 1)
        return 0;
    uint16_t mask = limit > 256 ? 511 : 1, value;
    while (mask < (uint16_t)(limit - 1))
        mask = mask << 1 | 1;
    do {
        xorshift();
        value = (uint16_t)cw_random_state & mask;
    } while (value >= limit);
    return value;
}
