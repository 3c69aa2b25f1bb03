/* Turns the whole program into one for a machine with 16-bit pointers, and optimises it. */
#pragma once

#include "tool/lower/module.h"

/* The names of the routines in ports/lowered/runtime.c begin with this. */
#define RUNTIME_PREFIX "cw_runtime_"

/* LLVM may raise the alignment of a global, and then rely on it, unless it has a section. So those
 * that have none are given this one. */
#define PLAIN_SECTION "cw.plain"

void optimise(Module *module);

/* Replaces LLVM's arithmetic intrinsics by plain instructions. */
void expand_intrinsics(LLVMModuleRef module);

/* Turns arithmetic on the outcome of a comparison back into a choice. */
void restore_conditions(LLVMModuleRef module);
