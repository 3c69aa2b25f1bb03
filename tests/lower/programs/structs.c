/* Structs by value (byval, sret), copies as 64-bit integers, unions and long runs of bit-fields. */
#include "put.h"

#include <stddef.h>

typedef struct {
    s16 x, y, width, height;
} Box;

typedef struct {
    u8 tag;
    const Box *box;
    u32 weights[3];
} Parcel;

typedef struct {
    unsigned a : 5, b : 27, c : 9;
    signed d : 11, e : 12, f : 20;
    _Bool g : 1;
} Flags;

static volatile s16 step = -3;
static Box boxes[3] = {{1, 2, 3, 4}, {-500, 600, 70, 80}};

NOINLINE static Box moved(Box box, s16 by)
{
    box.x += by;
    box.height = box.y * by;
    return box;
}

NOINLINE static u32 weigh(u8 first, Parcel parcel, u8 last)
{
    parcel.weights[last] += first;
    return parcel.weights[0] + parcel.weights[last] + parcel.box->x + parcel.tag;
}

NOINLINE static void stir(Flags *flags)
{
    flags->a += step;
    flags->b = flags->d * 1000;
    flags->c--;
    flags->e = flags->f >> 3;
    flags->f += step * 999;
    flags->g = !flags->g;
}

void cw_main(void)
{
    boxes[2] = boxes[1];
    boxes[1] = moved(boxes[1], step);
    boxes[0] = moved(moved(boxes[step + 5], 7), step);
    for (int i = 0; i < 3; i++)
        show(boxes[i].x + boxes[i].y * 3 + boxes[i].width * 5 + boxes[i].height * 7);

    Parcel parcel = {9, &boxes[1], {100000, 200000, 300000}};
    show(weigh(5, parcel, step + 5));
    show(parcel.weights[2]);
    show(sizeof(Box) + 100 * offsetof(Box, height));

    Flags flags = {1, 2, 0, -4, 5, -60000, 0};
    for (int i = 0; i < 2; i++) {
        stir(&flags);
        show(flags.a + flags.b + flags.c);
        show(flags.d + flags.e + flags.f + flags.g);
    }

    union {
        Box box;
        u8 bytes[8];
    } view = {boxes[1]};
    show(view.bytes[step + 4] << 8 | view.bytes[7]);
}
