/* Small conveniences over LLVM's C API. Nothing outside this folder includes it. */
#pragma once

#include "tool/support/report.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

typedef LLVMValueRef Value;

#define EACH_FUNCTION(f, module) \
    for (Value f = LLVMGetFirstFunction(module); (f); (f) = LLVMGetNextFunction(f))
#define EACH_GLOBAL(g, module) \
    for (Value g = LLVMGetFirstGlobal(module); (g); (g) = LLVMGetNextGlobal(g))
#define EACH_INSTRUCTION(i, function) \
    for (Value i = first_instruction(function); (i); (i) = next_instruction(i))
#define EACH_USE(use, value) \
    for (LLVMUseRef use = LLVMGetFirstUse(value); (use); (use) = LLVMGetNextUse(use))

/* These walk a whole function, from block to block. */
Value first_instruction(Value function);
Value next_instruction(Value instruction);

const char *name_of(Value value);

/* The name that the author gave to a function or global. */
char *source_name_of(Value value);

/* Where an instruction, function or global was written. */
Place place_of(Value value);

/* Of an instruction or a constant expression; 0 for any other value. */
LLVMOpcode opcode_of(Value value);

/* The width of an integer, or 16 for a pointer; 0 for any other type. */
int type_bits(LLVMTypeRef type);
int bits_of(Value value);

Value without_casts(Value value);

/* What a pointer was derived from by casts and offsets. */
Value object_of(Value pointer);

/* The function that an instruction calls by name, or NULL. */
Value callee_of(Value instruction);

/* Whether an instruction calls an intrinsic whose name begins with `prefix`. */
gboolean calls_intrinsic(Value instruction, const char *prefix);

gboolean has_one_use(Value value);

/* Whether a function is used in any other way than by being called. */
gboolean is_address_taken(Value function);

unsigned attribute_kind(const char *name);

/* Any ordered comparison of a with b is a < b, perhaps with the two swapped, perhaps negated. */
typedef struct {
    gboolean is_signed, swapped, negated;
} Ordering;

Ordering ordering_of(LLVMIntPredicate predicate);

/* A byte of an integer constant of any width. */
guint8 constant_byte(Value constant, int index);

/* Whether an instruction copies or fills so few bytes that it is written out in place. */
gboolean is_short_copy(Value instruction);
