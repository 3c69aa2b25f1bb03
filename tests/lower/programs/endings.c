/* Calls that end a function, which the compilers turn into jumps, and globals read around stores.
 */
#include "put.h"

static void (*volatile hook)(u8);
static volatile u8 five = 5;
static u16 first = 300, second = 7;
static u16 *volatile either = &first;

NOINLINE static void show_byte(u8 byte)
{
    show(byte);
}

NOINLINE static u32 squared(u16 side)
{
    return (u32)side * side;
}

NOINLINE static u32 squared_if_odd(u16 side)
{
    return side & 1 ? squared(side) : side;
}

NOINLINE static void call_if_set(void (*handler)(void))
{
    if (handler)
        handler();
}

NOINLINE static void hook_if_set(u8 byte)
{
    if (hook)
        hook(byte);
}

NOINLINE static void put_if_large(u8 byte)
{
    put(0);
    put(0);
    put(0);
    if (byte > 100)
        put(byte);
}

NOINLINE static void mix(void)
{
    u16 old = first;
    *either += 1000;
    first = second - old + first;
    second = (u16)(second >> 8 | second << 8);
    show(old + first + second);
}

void cw_main(void)
{
    hook_if_set(1);
    hook = show_byte;
    hook_if_set(five);
    for (u8 i = 0; i < five; i++) {
        call_if_set(i & 1 ? mix : 0);
        show(squared_if_odd(60000 + i));
    }
    put_if_large(five * 40);
    put_if_large(five);
}
