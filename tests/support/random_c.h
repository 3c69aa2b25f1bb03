/* Seeded random C, free of undefined behaviour, for tests/support/simulate.h to run. */
#pragma once

#include <glib.h>

/* A program that shows `count` expressions of mixed types, each for several sets of values. */
char *random_expressions(guint seed, int count);

/* A program of `count` functions with loops, switches, tables, structs, unions, bit-fields, copies
 * of memory and calls by name and by pointer. */
char *random_program(guint seed, int count);
