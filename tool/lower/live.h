/* Which variables hold a value that is still to be read, at each point of a function. */
#pragma once

#include "tool/lower/code.h"

/* Is given each instruction, from the last of a block to the first, and for each variable whether
 * it is live just after that instruction. */
typedef void (*LiveVisitor)(const Instruction *instruction, const guint8 *live, gpointer context);

void live_walk(const Code *code, LiveVisitor visit, gpointer context);

/* Which variables cannot share a place, since one is assigned while the other is live. The two
 * sides of a copy do not clash by that copy. */
typedef struct {
    guint count;
    guint8 *pairs; /* count x count */
} Clashes;

Clashes *clashes_new(const Code *code);
void clashes_free(Clashes *clashes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clashes, clashes_free)

gboolean clashes_between(const Clashes *clashes, guint a, guint b);
void clashes_add(Clashes *clashes, guint a, guint b);

/* For each block, a guess at how often it runs, from the loops around it. */
enum { LOOP_WEIGHT = 8, HEAVIEST = 4096 };
guint *block_weights(const Code *code);

/* For each variable, a guess at how often it is read or assigned. */
guint *variable_weights(const Code *code);
