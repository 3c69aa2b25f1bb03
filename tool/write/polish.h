/* What the writer and the polishers agree on. */
#pragma once

#include "tool/write/c.h"

/* SDCC reaches a scalar better than an element of an array, so it is told of scalars called
 * AREA__byte12 and AREA__word12, which stand for the byte and the word at AREA + 12. A port and a
 * wide are the same, but may be hardware. */
extern const char *const SCALAR_KINDS[4];

#define C_VARIABLES "cw_variables" /* the area of those that the polisher is to find places for */
#define C_ADDRESSES "cw_addresses" /* the area that starts at 0 */

typedef struct {
    const char *area; /* an interned assembly name, or NULL for C_ADDRESSES */
    int offset;
    gboolean is_volatile;
} Scalar;

gboolean scalar_named(const char *name, Scalar *scalar);

/* Routines that jump to the address in a pair: SDCC's own, and ports/linked's. */
#define CALL_THROUGH_HL "___sdcc_call_hl"
#define CALL_THROUGH_BC "cw_call_bc"

char *polish_6502(const char *assembly, int bytes_passed, int result_width);

/* Adds the variables to the unit's sizes. Gives NULL if SDCC wrote something that it does not know.
 */
char *polish_z80(Cpu cpu, const char *assembly, CUnit *unit);
