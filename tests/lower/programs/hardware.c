/* Volatile accesses to literal addresses. The simulators have spare RAM there; the host has none.
 */
#include "put.h"

#ifdef __wasm__
#define BASE 0xDC00
#else
static u8 spare[32];
#define BASE (uintptr_t) spare
#endif

#define BYTE(offset) (*(volatile u8 *)(BASE + (offset)))
#define WORD(offset) (*(volatile u16 *)(BASE + (offset)))

NOINLINE static void poke(u16 offset, u8 value)
{
    BYTE(offset) = value;
}

void cw_main(void)
{
    BYTE(2) = 0;
    BYTE(6) = 2;
    BYTE(2) = 2;
    WORD(8) = 0x1234;
    poke(BYTE(2) + 1, BYTE(9));
    poke(4, BYTE(6) + BYTE(8));
    BYTE(6)++;
    for (u8 i = 0; i < BYTE(6); i++)
        BYTE(16 + i) = BYTE(2 + i);
    show(BYTE(6) | BYTE(18) << 8 | (u32)WORD(16) << 16);
}
