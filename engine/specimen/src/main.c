/* The functions that game.yaml names. */
#include "game.h"

// clang-format off
void plain(void) {}
void one(cw_actor actor) { (void)actor; }
void two(cw_actor actor, cw_actor other) { (void)actor, (void)other; }
void wall(cw_actor actor, uint8_t sides) { (void)actor, (void)sides; }
void point(cw_actor actor, int16_t x, int16_t y) { (void)actor, (void)x, (void)y; }
// clang-format on
