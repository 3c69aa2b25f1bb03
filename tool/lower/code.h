/* The body of a lowered function: blocks of unsigned 8- and 16-bit operations. */
#pragma once

#include <glib.h>

typedef struct Symbol Symbol;

typedef struct {
    GPtrArray *blocks;
} Code;
