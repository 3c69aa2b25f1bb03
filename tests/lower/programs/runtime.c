/* The routines that have twins in assembly, on seeded values and at the sizes where loops turn. */
#include <string.h>

#include "put.h"

static u8 bytes[1100];
static u32 state = 0x1234567;

/* Some bytes of it are 0 or 255, which the routines treat apart. */
NOINLINE static u32 any(void)
{
    static const u32 MASKS[] = {0xFFFFFFFF, 0xFF, 0xFF00, 0xFFFF, 0xFF00FF00, 0x00FF0080, 0, 1};
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    u32 value = state & MASKS[state >> 9 & 7];
    return state & 0x300000 ? value : ~value;
}

NOINLINE static void show_bytes(void)
{
    u16 sum = 0, sums = 0;
    for (u16 i = 0; i < sizeof bytes; i++) {
        sum += bytes[i];
        sums += sum;
    }
    show((u32)sum << 16 | sums);
}

void cw_main(void)
{
    static const u16 SIZES[] = {0, 1, 2, 3, 255, 256, 257, 511, 512, 513};
    for (u8 i = 0; i < 64; i++) {
        u32 a = any(), b = any();
        put((u8)a * (u8)b);
        show((u16)((u16)a * (u16)(b >> 8)));
        show(a * b);
        show(a << (i & 31));
        show(b >> (i & 31));
    }
    for (u8 i = 0; i < COUNT(SIZES); i++) {
        memset(bytes + 1 + (any() & 7), i * 23 + 1, SIZES[i]);
        for (u16 j = 0; j < 540; j += 7)
            bytes[j] += j;
        show_bytes();
        memcpy(bytes + 560 + i, bytes + (any() & 15), SIZES[i]);
        memmove(bytes + 5, bytes + 2 + i % 7, SIZES[i]);
        show_bytes();
    }
}
