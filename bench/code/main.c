/* Runs one piece a hundred times. The benchmark changes `choice` in the ROM. */
#include "pieces.h"

void put(uint8_t byte);

__attribute__((used)) const volatile uint8_t choice = 0;

static void idle(void)
{
}

void cw_main(void)
{
    static void (*const PIECES[])(void) = {idle,      bounce,     state_machine, struct_loop,
                                           box_tests, tile_probe, score_digits};
    void (*piece)(void) = PIECES[choice];
    set_up();
    for (uint8_t i = 0; i < 100; i++)
        piece();
    put(sum_up());
}
