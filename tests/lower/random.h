/* What random programs work on. */
#pragma once

#include "put.h"

#include <string.h>

typedef struct {
    s8 a;
    u32 b;
    s16 c[2];
} Thing;

static Thing things[4] = {{1, 2, {3, 4}}, {-5, 0x80000000, {-7, 300}}};
static u8 bytes[256], large[300];
static s16 words[16] = {-1, 2, -300, 4000};
static s8 grid[4][15];

static struct {
    unsigned a : 3;
    signed b : 7;
    unsigned c : 17;
    signed d : 13;
    unsigned e : 1;
} bits;

static union {
    u32 whole;
    s16 halves[2];
    u8 bytes[4];
} both;

static inline s32 least(s32 a, s32 b)
{
    return a < b ? a : b;
}

static inline u16 most(u16 a, u16 b)
{
    return a > b ? a : b;
}

static inline s16 size(s16 a)
{
    return a < 0 ? -a : a;
}

NOINLINE static Thing turned(Thing thing, s8 by)
{
    thing.b += thing.a;
    thing.a = by;
    thing.c[by & 1] ^= by;
    return thing;
}

static s32 step_up(u8 a, s32 b)
{
    return b + a;
}

static s32 step_down(u8 a, s32 b)
{
    return b - a * 256;
}

static s32 (*const steps[])(u8, s32) = {step_up, step_down, step_down, step_up};

NOINLINE static void show_bytes(const void *start, u16 count)
{
    u16 sum = 0, sum_of_sums = 0;
    for (const u8 *byte = start; count--; byte++)
        sum_of_sums += sum += *byte;
    show(sum | (u32)sum_of_sums << 16);
}

NOINLINE static void show_memory(void)
{
    show_bytes(bytes, sizeof bytes);
    show_bytes(large, sizeof large);
    show_bytes(words, sizeof words);
    show_bytes(grid, sizeof grid);
    for (const Thing *thing = things; thing < things + COUNT(things); thing++)
        show(thing->a + thing->b + thing->c[0] - thing->c[1]);
    show(bits.a + bits.b + bits.c + bits.d + bits.e);
    show(both.whole);
}
