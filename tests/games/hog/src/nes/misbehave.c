#include "game.h"

#define PPU_DATA (*(volatile uint8_t *)0x2007)

void misbehave(void)
{
    for (uint8_t i = 0; cw_pads[0].pressed & CW_START && i < 200; i++)
        PPU_DATA = 0;
}
