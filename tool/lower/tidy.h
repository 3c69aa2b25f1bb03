/* Clears up after translation, which leaves much that is not needed. */
#pragma once

#include "tool/lower/code.h"

/* Removes what has no effect, makes bytes of words of which one half is wanted, joins blocks, and
 * lets the two sides of a copy be one variable where they can. */
void tidy(Code *code);

/* The first two of those. It tells whether it removed anything. */
gboolean remove_unwanted(Code *code);
