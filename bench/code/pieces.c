#include "pieces.h"

enum { SHOTS = 12, MAP_SIDE = 16, DIGITS = 5 };
enum { RESTING, CHASING, FLEEING, STUNNED };

struct ball {
    int16_t x, y;
    int8_t vx, vy;
};

struct guard {
    uint8_t state, timer, health;
    int16_t x;
};

struct shot {
    int16_t x, y;
    int8_t vx, vy;
    uint8_t life;
};

static struct ball ball;
static struct guard guard;
static struct shot shots[SHOTS];
static uint8_t map[MAP_SIDE * MAP_SIDE], digits[DIGITS], hits;
static int16_t hero_x, hero_y;
static uint16_t score;

void set_up(void)
{
    uint8_t i = 0;
    ball.x = ball.y = 40;
    ball.vx = 5;
    ball.vy = -3;
    guard.health = 9;
    hero_x = hero_y = 60;
    do
        map[i] = (i & 7) == 3;
    while (++i);
    for (i = 0; i < SHOTS; i++) {
        shots[i].x = 20 + 8 * i;
        shots[i].y = 100 - 6 * i;
        shots[i].vx = i - 6;
        shots[i].vy = 3 - i;
        shots[i].life = 3 * i;
    }
}

uint8_t sum_up(void)
{
    uint8_t i, sum = ball.x + ball.y + guard.x + guard.state + hero_x + hero_y + hits;
    for (i = 0; i < SHOTS; i++)
        sum += sum + shots[i].x + shots[i].y + shots[i].life;
    for (i = 0; i < DIGITS; i++)
        sum += digits[i];
    return sum;
}

void bounce(void)
{
    ball.x += ball.vx;
    ball.y += ball.vy;
    if (ball.x < 8 || ball.x > 248)
        ball.vx = -ball.vx;
    if (ball.y < 8 || ball.y > 216)
        ball.vy = -ball.vy;
}

static void enter(uint8_t state, uint8_t ticks)
{
    guard.state = state;
    guard.timer = ticks;
}

void state_machine(void)
{
    switch (guard.state) {
    case RESTING:
        if (++guard.timer > 10)
            enter(CHASING, 30);
        break;
    case CHASING:
        guard.x += guard.x < hero_x ? 2 : -2;
        if (--guard.timer == 0)
            enter(guard.health & 1 ? STUNNED : FLEEING, 8);
        break;
    case FLEEING:
        guard.x -= 3;
        if (guard.x < 0)
            enter(RESTING, 0);
        break;
    default:
        if (--guard.timer == 0) {
            guard.health--;
            enter(RESTING, 0);
        }
    }
}

void struct_loop(void)
{
    uint8_t i;
    for (i = 0; i < SHOTS; i++) {
        struct shot *shot = &shots[i];
        if (shot->life) {
            shot->life--;
            shot->x += shot->vx;
            shot->y += shot->vy;
        } else {
            shot->life = 40;
            shot->x = hero_x;
            shot->y = hero_y;
        }
    }
}

static uint8_t touches_hero(const struct shot *shot)
{
    return shot->x < hero_x + 16 && shot->x + 4 > hero_x && shot->y < hero_y + 16 &&
           shot->y + 4 > hero_y;
}

void box_tests(void)
{
    uint8_t i;
    for (i = 0; i < SHOTS; i++)
        if (touches_hero(&shots[i]))
            hits++;
    hero_x++;
}

static uint8_t is_solid(int16_t x, int16_t y)
{
    return map[((y >> 4) & (MAP_SIDE - 1)) * MAP_SIDE + ((x >> 4) & (MAP_SIDE - 1))];
}

void tile_probe(void)
{
    if (!is_solid(hero_x + 13, hero_y) && !is_solid(hero_x + 13, hero_y + 15))
        hero_x += 2;
    else
        hero_x -= 25;
    if (!is_solid(hero_x, hero_y + 16))
        hero_y++;
}

void score_digits(void)
{
    uint16_t rest = score += 125;
    uint8_t i;
    for (i = 0; i < DIGITS; i++) {
        digits[i] = rest % 10;
        rest /= 10;
    }
}
