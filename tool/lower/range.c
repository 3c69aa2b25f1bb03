#include "tool/lower/range.h"

Range range_full(int bits)
{
    return (Range){0, ((gint64)1 << bits) - 1};
}

gboolean range_is_empty(Range range)
{
    return range.low > range.high;
}

Range range_as(Range range, int bits, gboolean is_signed)
{
    if (range_is_empty(range))
        return EMPTY_RANGE;
    gint64 count = (gint64)1 << bits;
    gint64 least = is_signed ? -count / 2 : 0;
    gint64 low = ((range.low - least) & (count - 1)) + least;
    gint64 high = low + (range.high - range.low);
    return high < least + count ? (Range){low, high} : (Range){least, least + count - 1};
}

static Range tighter(Range a, Range b)
{
    return a.high - a.low <= b.high - b.low ? a : b;
}

Range range_tidy(Range range, int bits)
{
    return tighter(range_as(range, bits, FALSE), range_as(range, bits, TRUE));
}

static Range hull(Range a, Range b, int bits, gboolean is_signed)
{
    a = range_as(a, bits, is_signed);
    b = range_as(b, bits, is_signed);
    return (Range){MIN(a.low, b.low), MAX(a.high, b.high)};
}

Range range_union(Range a, Range b, int bits)
{
    if (range_is_empty(a) || range_is_empty(b))
        return range_is_empty(a) ? b : a;
    return tighter(hull(a, b, bits, FALSE), hull(a, b, bits, TRUE));
}

Range range_within(Range range, Range bounds, int bits, gboolean is_signed)
{
    Range view = range_as(range, bits, is_signed);
    Range inside = {MAX(view.low, bounds.low), MIN(view.high, bounds.high)};
    return range_is_empty(inside) ? EMPTY_RANGE : tighter(inside, range);
}

int range_bytes(Range range, int bits, gboolean is_signed)
{
    range = range_as(range, bits, is_signed);
    gint64 reach = is_signed ? 2 * MAX(range.high, -range.low - 1) : range.high;
    int bytes = 1;
    while (reach >> (8 * bytes) > 0)
        bytes++;
    return bytes;
}
