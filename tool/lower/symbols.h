/* The functions and globals of a Program, made from LLVM's as they are first named. */
#pragma once

#include "tool/lower/module.h"
#include "tool/lower/program.h"

typedef struct {
    const Module *module;
    LLVMTargetDataRef layout;
    GHashTable *values; /* Symbol to LLVM value; it owns the symbols */
    GHashTable *by_value;
    gboolean in_words;
} Symbols;

void symbols_init(Symbols *symbols, const Module *module);
void symbols_clear(Symbols *symbols);
void symbol_free(Symbol *symbol);

/* `use` is where it is named, which becomes its place if it is not defined. */
Symbol *symbol_for(Symbols *symbols, Value value, Place use);

/* Fills in a defined global's initial bytes and relocations. */
gboolean global_fill(Symbols *symbols, Global *global, GError **error);

char *signature_of(LLVMTypeRef function_type);

/* What one index of a getelementptr adds: `offset`, and `index` times `scale` if it has one. */
typedef struct {
    gint64 offset, scale;
    Value index;
} Step;

/* The Steps of a getelementptr. */
GArray *steps_of(LLVMTargetDataRef layout, Value address);
