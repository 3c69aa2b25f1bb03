/* Runs a test program on the host, which gives the right answers. */
#include "put.h"

#include <stdio.h>

void put(u8 byte)
{
    putchar(byte);
}

int main(void)
{
    cw_main();
    return 0;
}
