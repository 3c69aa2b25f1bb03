/* Integers of any size, as rows of byte operands, and arithmetic on them in 8- and 16-bit steps.
 * Truncating, extending with zeroes, shifting by whole bytes and joining bytes cost nothing, since
 * they only rearrange the row. Steps whose results go unused are removed later. */
#pragma once

#include "tool/lower/builder.h"

/* A run of bit-fields is one integer to LLVM. */
enum { WIDEST = 32 };

typedef struct {
    int size;
    Operand bytes[WIDEST]; /* low first */
} Wide;

Wide wide_constant(int size, guint64 value);
Wide wide_of(Operand operand);
Wide wide_variables(Builder *builder, int size);

/* Whether it is a constant of at most 8 bytes, and which. */
gboolean wide_is_constant(const Wide *a, guint64 *value);

/* `size` bytes from `start` on, with zeroes for those beyond its end. */
Wide wide_slice(const Wide *a, int start, int size);
Wide wide_extend(Builder *builder, const Wide *a, int size, gboolean is_signed);
void wide_append(Wide *a, Operand piece);

/* Its size without the constant zeroes at the top; at least 1. */
int wide_significant(const Wide *a);

/* The word at the byte `start`, or the byte if it is the last. */
Operand wide_piece(Builder *builder, const Wide *a, int start);

/* Assigns to what wide_variables gave. */
void wide_assign(Builder *builder, const Wide *variables, const Wide *value);

/* The operands of these are of one size. `operation` is OP_AND, OP_OR or OP_XOR for the first, and
 * OP_ADD or OP_SUBTRACT for the second. */
Wide wide_bitwise(Builder *builder, Operation operation, const Wide *a, const Wide *b);
Wide wide_sum(Builder *builder, Operation operation, const Wide *a, const Wide *b);

Wide wide_shift_left(Builder *builder, const Wide *a, int count);
Wide wide_shift_right(Builder *builder, const Wide *a, int count, gboolean is_signed);

/* A loop of one-bit shifts. `count` is a byte. */
Wide wide_shift_by(Builder *builder, Operation operation, const Wide *a, Operand count);

/* Multiplies by shifts and sums, of which wide_scale_steps tells the number. */
Wide wide_scale(Builder *builder, const Wide *a, gint64 factor);
int wide_scale_steps(gint64 factor);

/* These end the current block. The caller counts them among the builder's forks. */
void wide_branch_equal(Builder *builder, const Wide *a, const Wide *b, Block *yes, Block *no);
void wide_branch_less(Builder *builder, const Wide *a, const Wide *b, gboolean is_signed,
                      Block *yes, Block *no);
