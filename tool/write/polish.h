/* What the writer and the polishers agree on. */
#pragma once

#include "tool/write/c.h"

/* A unit's first line: how much of the scratch area its callees and caller may read, and the width
 * of the result that it gives in registers. */
#define UNIT_HEADING "/* Passes %d bytes and gives %d. */"

/* SDCC reaches a scalar better than an element of an array, so it is told of scalars called
 * NAME__byte12 and NAME__word12, which stand for the byte and the word at NAME + 12. */
#define SCALAR_NAME "%s__%s%u"

char *polish_6502(const char *assembly, int bytes_passed, int result_width);
