/* From an optimised LLVM function to Code. translate.c does blocks and branches, arithmetic.c
 * values, compare.c comparisons, memory.c addresses, and calls.c calls and returns. */
#pragma once

#include "tool/lower/bounds.h"
#include "tool/lower/symbols.h"
#include "tool/lower/wide.h"

gboolean translate(Symbols *symbols, Function *function, GError **error);

typedef struct {
    Builder *builder;
    Symbols *symbols;
    Function *function;
    const Flow *flow;
    const Bounds *bounds;
    Value instruction;     /* the one being translated */
    GHashTable *values;    /* LLVM value to Wide */
    GHashTable *addresses; /* getelementptr to the way that loads and stores reach it */
    GHashTable *arrivals;  /* phi to the Wide that each edge assigns */
    GHashTable *starts;    /* Node to its first Block */
    GError *error;         /* the first; translation goes on with zeroes */
} Translator;

void refuse(Translator *translator, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A value's size in bytes. The bits of its Wide above its width are always 0. */
int size_of(Value value);

Wide value_of(Translator *translator, Value value);

/* The result of an instruction or constant expression. */
Wide compute(Translator *translator, Value value);

/* The fewest bytes from which a value can be had again by extending them. */
Wide shortest(Translator *translator, Value value, gboolean is_signed);

/* The same for an operand that is needed as a signed number. `*is_signed` says whether it can be
 * negative, and so how it is to be extended. */
Wide shortest_signed(Translator *translator, Value value, gboolean *is_signed);

/* How many of a value's bytes have to be worked out, and the whole value from those. */
int bytes_needed(const Translator *translator, Value value);
Wide widen(Translator *translator, Value value, const Wide *low);

Wide multiply(Translator *translator, const Wide *a, const Wide *b);

void branch_on_comparison(Translator *translator, Value comparison, Block *yes, Block *no);

/* A comparison or a select, by branches. */
Wide choose(Translator *translator, Value value);

Wide reserve_local(Translator *translator, Value alloca);
Wide offset_pointer(Translator *translator, Value address);
Wide load_value(Translator *translator, Value instruction);
void store(Translator *translator, Value pointer, const Wide *value, gboolean is_volatile);
void copy_memory(Translator *translator, Value call);

void receive_parameters(Translator *translator, Value function);
Wide call(Translator *translator, Value instruction);
Wide call_runtime(Translator *translator, const char *name, const Wide *arguments, int count);
void give_result(Translator *translator, Value value);
