/* Counters that just fit a byte or a word, and others that just do not. */
#include "put.h"

static volatile u8 most = 255;
static u8 cells[256], wide[600];

enum Side { LEFT = -1, NEITHER, RIGHT };

NOINLINE static enum Side side_of(s16 x)
{
    return x < 0 ? LEFT : x > 0 ? RIGHT : NEITHER;
}

void cw_main(void)
{
    u32 sum = 0;
    u8 limit = most;
    for (int i = 0; i < 256; i++)
        cells[i] = i * 7 + limit;
    for (int i = 0; i <= limit; i++)
        wide[i * 2 + 80] = cells[255 - i];
    for (int i = limit; i >= 0; i--)
        sum += wide[i + 300] + i;
    show(sum);
    for (int i = -129; i != 129; i++)
        sum = sum * 3 + side_of(i) + cells[(i + 129) / 2];
    show(sum);
    for (int i = 65530; i < 65281 + limit + 3; i++)
        sum += i >> 3;
    show(sum);
    for (s8 i = 120; i > 0; i += 3)
        show(i);

    u16 a = 1, b = limit, c = 7;
    for (u8 turns = limit; turns > 240; turns--) {
        u16 old = a;
        a = b;
        b = c;
        c = old + (turns & 1);
    }
    show(a | (u32)b << 16);
    show(c);
}
