/* Intervals of wrapping integers. A value of some width is in a range if it equals one of the
 * range's numbers modulo 2^bits, so a range says nothing about signedness. Widths are at most 32.
 */
#pragma once

#include <glib.h>

typedef struct {
    gint64 low, high; /* both included; the range is empty if `low` is the greater */
} Range;

#define EMPTY_RANGE ((Range){1, 0})

Range range_full(int bits);
gboolean range_is_empty(Range range);

/* The same values as unsigned or signed numbers: all of those, if the range wraps among them. */
Range range_as(Range range, int bits, gboolean is_signed);

/* The tighter of those two. */
Range range_tidy(Range range, int bits);

Range range_union(Range a, Range b, int bits);

/* What is left of `range` inside `bounds`, which are unsigned or signed numbers. */
Range range_within(Range range, Range bounds, int bits, gboolean is_signed);

/* The bytes that hold every value, when they are extended with zeroes or with the sign. */
int range_bytes(Range range, int bits, gboolean is_signed);
