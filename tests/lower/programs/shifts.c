/* A byte is shifted on its way to memory while a word waits in registers to be shifted too. */
#include "put.h"

static volatile u8 axis;
static volatile u16 across = 0x0123, down = 0x0456;
static volatile u8 doubled, eighth;
static volatile u16 pixel;

NOINLINE static void shift_left(void)
{
    u16 cell = axis ? down : across;
    doubled = axis << 1;
    pixel = cell << 4;
}

NOINLINE static void shift_right(u8 byte)
{
    u16 cell = axis ? down : across;
    eighth = byte >> 3;
    pixel = cell << 4;
}

void cw_main(void)
{
    for (axis = 0; axis < 2; axis++) {
        shift_left();
        show(pixel + doubled);
        shift_right(200 + 8 * axis);
        show(pixel + eighth);
    }
}
