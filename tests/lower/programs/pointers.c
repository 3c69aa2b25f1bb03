/* Addresses in initialisers, switch tables, function pointers, and pointers as numbers. */
#include "put.h"

#include <string.h>

typedef struct Link {
    const struct Link *next;
    const char *name;
    u8 *count;
    void (*print)(u8);
} Link;

static volatile u8 three = 3;
static u8 counts[40];

static void put_twice(u8 byte)
{
    put(byte);
    put(byte + 1);
}

static const Link LAST = {0, "last", &counts[39], put_twice};
static const Link CHAIN[] = {{&CHAIN[1], "first", counts, put},
                             {&LAST, &"the second"[4], counts + 7, put}};

NOINLINE static s16 by_table(int kind)
{
    switch (kind) {
    case 1:
        return -700;
    case 2:
        return 12;
    case 3:
    case 6:
        return 9000;
    case 4:
        return 5;
    default:
        return -1;
    }
}

NOINLINE static const char *by_name(s32 kind)
{
    switch (kind) {
    case -1:
        return "none";
    case 0:
        return "zero";
    case 1:
        return "one";
    case 2:
        return "two";
    default:
        return "many";
    }
}

NOINLINE static s32 many(u8 a, s32 b, s8 c, u16 d, s32 e, u8 f, s32 g, s32 h, s32 i, s32 j, u8 k)
{
    show(a + c);
    return a + b * 2 - c + d - e + f + (g ^ h) - i + j * k;
}

/* Names that mean something to cc65, SDCC or their assemblers. */
NOINLINE u8 far(u8 near)
{
    static u8 hl;
    return hl += near;
}

void cw_main(void)
{
    for (const Link *link = CHAIN; link; link = link->next) {
        *link->count += strlen(link->name);
        link->print(link->name[1]);
        show(link->print == put_twice);
    }
    for (int kind = -2; kind < three + 5; kind++) {
        show(by_table(kind));
        show(strcmp(by_name(kind), "one") > 0);
    }

    u8 *volatile inside = counts + 21;
    show((inside - counts) & 15);
    show(counts - inside);
    show(inside[-14] + inside[three * 6]);
    show(*(u8 *)((uintptr_t)inside - 21));

    char text[24];
    memset(text, '.', sizeof text);
    strcpy(text + three, by_name(three));
    memmove(text + 1, text, three + 9);
    memmove(text, text + 2, three + 9);
    for (u8 i = 0; i < sizeof text; i++)
        put(text[i]);
    show(memcmp(text, "..manz", three * 2) < 0);

    s32 (*volatile indirect)(u8, s32, s8, u16, s32, u8, s32, s32, s32, s32, u8) = many;
    show(indirect(three, -70000, -three, 60000, 5, 6, 1 << 20, -8, 99999, three << 16, 200));
    show(far(three) + far(4));
}
