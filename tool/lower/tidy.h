/* Clears up after translation, which leaves much that is not needed. */
#pragma once

#include "tool/lower/code.h"

/* Removes what has no effect, makes bytes of words of which one half is wanted, joins blocks, and
 * lets the two sides of a copy be one variable where they can. */
void tidy(Code *code);

/* The first two of those. It tells whether it removed anything. */
gboolean remove_unwanted(Code *code);

/* These need code in which a variable that is assigned once is assigned before every use. The first
 * makes words of neighbouring bytes that are stored together, and drops plain copies. */
void combine(Code *code);
void schedule(Code *code);
