#include "engine/engine.h"

CW_SHARED uint32_t cw_random_state;

void cw_seed(uint32_t seed)
{
    cw_random_state = seed ? seed : 0x9E3779B9;
}

/* A byte of a number that is shifted 5 left, from that byte and the one below it. */
CW_INLINE uint8_t five_left(uint8_t byte, uint8_t below)
{
    return (uint8_t)(byte << 5) ^ (uint8_t)(below >> 3);
}

/* By bytes, low first, since an 8-bit CPU shifts 32 bits slowly. */
CW_OUT_OF_LINE static void xorshift(void)
{
    uint8_t *state = (uint8_t *)&cw_random_state;
    /* 13 left */
    state[3] ^= five_left(state[2], state[1]);
    state[2] ^= five_left(state[1], state[0]);
    state[1] ^= five_left(state[0], 0);
    /* 17 right */
    state[0] ^= (uint8_t)(state[3] << 7) ^ (uint8_t)(state[2] >> 1);
    state[1] ^= state[3] >> 1;
    /* 5 left */
    state[3] ^= five_left(state[3], state[2]);
    state[2] ^= five_left(state[2], state[1]);
    state[1] ^= five_left(state[1], state[0]);
    state[0] ^= five_left(state[0], 0);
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
    uint16_t last = limit - 1, value;
    uint8_t top = last >> 8 ? last >> 8 : last;
    top |= top >> 1;
    top |= top >> 2;
    top |= top >> 4;
    uint16_t mask = last >> 8 ? top << 8 | 0xFF : top;
    do {
        xorshift();
        value = (uint16_t)cw_random_state & mask;
    } while (value >= limit);
    return value;
}
