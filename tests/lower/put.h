/* What every test program has: short type names, and ways to print a value. */
#pragma once

#include <stdint.h>

typedef uint8_t u8;
typedef int8_t s8;
typedef uint16_t u16;
typedef int16_t s16;
typedef uint32_t u32;
typedef int32_t s32;

#define NOINLINE __attribute__((noinline))
#define COUNT(array) (sizeof(array) / sizeof *(array))

void put(u8 byte);
void cw_main(void);

NOINLINE __attribute__((unused)) static void show(u32 value)
{
    put(value);
    put(value >> 8);
    put(value >> 16);
    put(value >> 24);
}
