#include "game.h"

#define APART __attribute__((noinline))

static volatile uint8_t spent;

APART static void spin(void)
{
    for (uint8_t i = 0; i < 200; i++)
        spent++;
}

APART static void toil(void)
{
    for (uint8_t i = 0; i < 30; i++) {
        spin();
        vars.turns++;
    }
}

/* Each level holds a return address. */
#define LEVEL(name, below)       \
    APART static void name(void) \
    {                            \
        below();                 \
        spent++;                 \
    }
#define FOUR_LEVELS(name, below) \
    LEVEL(name##_1, below) LEVEL(name##_2, name##_1) LEVEL(name##_3, name##_2) LEVEL(name, name##_3)
#define SIXTEEN_LEVELS(name, below) \
    FOUR_LEVELS(name##_a, below)    \
    FOUR_LEVELS(name##_b, name##_a) FOUR_LEVELS(name##_c, name##_b) FOUR_LEVELS(name, name##_c)
SIXTEEN_LEVELS(shallow, spin)
SIXTEEN_LEVELS(deep, shallow)
SIXTEEN_LEVELS(delve, deep)

/* Eleven in a row, which no console can show. */
static void crowd(void)
{
    for (uint8_t i = 0; i < 11; i++)
        cw_spawn(KIND_COIN, cw_camera_x() + 8 + i * 12, cw_camera_y() + 8);
}

void obey_pad(void)
{
    uint8_t pressed = cw_pads[0].pressed;
    if (pressed & CW_A)
        toil();
    if (pressed & CW_B)
        delve();
    if (pressed & CW_SELECT)
        crowd();
}
