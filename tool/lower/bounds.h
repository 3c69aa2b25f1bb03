/* Works out the range of every integer in a function, from its operations and from the branches
 * that guard them. This is what lets an `int` be held in one byte. It takes no overflow for
 * granted, so it holds for whatever the program computes. */
#pragma once

#include "tool/lower/flow.h"
#include "tool/lower/range.h"

typedef struct Bounds Bounds;

Bounds *bounds_new(const Flow *flow);
void bounds_free(Bounds *bounds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bounds, bounds_free)

/* The range of a value of at most 32 bits while `node` runs. It is never empty. */
Range bounds_at(const Bounds *bounds, Value value, const Node *node);
