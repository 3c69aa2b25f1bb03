/* The rules that C must keep to mean the same on every target. They are checked before any
 * optimising, so that whether a program is accepted does not depend on what can be folded away. */
#pragma once

#include "tool/lower/llvm.h"

/* Finds `long` in a source file or header. Compiled code cannot tell it from `int`. */
gboolean check_text(const char *path, GError **error);

/* Finds floats, 64-bit arithmetic, variadic functions and the like. */
gboolean check_constructs(LLVMModuleRef module, GError **error);

gboolean check_recursion(LLVMModuleRef module, GError **error);
