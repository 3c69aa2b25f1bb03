/* Pieces of typical game code, in the C that cc65, SDCC and clang all accept with one meaning. */
#ifndef PIECES_H
#define PIECES_H

#include <stdint.h>

#ifdef __clang__
#define PIECE __attribute__((noinline, used))
#else
#define PIECE
#endif

PIECE void set_up(void);
PIECE uint8_t sum_up(void); /* of all that the pieces have done */

/* Each does one tick's work. */
PIECE void bounce(void);
PIECE void state_machine(void);
PIECE void struct_loop(void);
PIECE void box_tests(void);
PIECE void tile_probe(void);
PIECE void score_digits(void);

#endif
