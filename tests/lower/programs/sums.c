/* Sums of words that are compared with words, on each side of where they outgrow one. */
#include "put.h"

#define ALL(x, y) (((x) < (y)) | ((x) > (y)) << 1 | ((x) <= (y)) << 2 | ((x) >= (y)) << 3)

#define COMPARE(name, type)                                   \
    NOINLINE static void name(type a, type b, type c)         \
    {                                                         \
        put(ALL(a + 16, b) | ALL(b, a - 300) << 4);           \
        put(ALL(a + c, b) | ALL(a - c, b) << 4);              \
        put(ALL(a + (u8)c, b) | ALL(a - (u8)c, b) << 4);      \
        put(ALL(a + (s8)c, 100) | ALL(a - c, (u8)b) << 4);    \
        put(ALL((s16)a, (u8)b + (u8)c) | ALL(7 - a, b) << 4); \
    }

COMPARE(compare_signed, s16)
COMPARE(compare_unsigned, u16)

void cw_main(void)
{
    static const u16 EDGES[] = {0,      100,    299,    0x7FEF, 0x7FF0,
                                0x7FFF, 0x8000, 0x812B, 0xFFF0, 0xFFFF};
    for (u8 i = 0; i < COUNT(EDGES); i++) {
        for (u8 j = 0; j < COUNT(EDGES); j++) {
            for (u8 k = 0; k < COUNT(EDGES); k++) {
                compare_signed(EDGES[i], EDGES[j], EDGES[k]);
                compare_unsigned(EDGES[i], EDGES[j], EDGES[k]);
            }
        }
    }
}
