#include "tool/lower/bounds.h"

/* A range that grows this often is in a loop, and from then on grows by leaps. */
enum { PATIENCE = 2, LEAPS = 12, TIGHTENINGS = 2, CONDITION_DEPTH = 3 };

typedef struct {
    Range range;
    int growths;
} Fact;

struct Bounds {
    const Flow *flow;
    GHashTable *facts; /* instruction to Fact */
    GArray *stops;     /* of gint64: where a leap may end */
};

static gboolean is_tracked(Value value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind && bits_of(value) <= 32;
}

static Range known(const Bounds *bounds, Value value)
{
    if (LLVMIsAConstantInt(value)) {
        gint64 number = LLVMConstIntGetSExtValue(value);
        return (Range){number, number};
    }
    if (LLVMIsUndef(value))
        return (Range){0, 0};
    if (!LLVMIsAInstruction(value) || !is_tracked(value))
        return range_full(bits_of(value));
    const Fact *fact = g_hash_table_lookup(bounds->facts, value);
    return fact ? fact->range : EMPTY_RANGE;
}

static Range without(Range range, Range other, int bits)
{
    gint64 mask = range_full(bits).high;
    if (other.low == other.high && !range_is_empty(range)) {
        range.low += ((range.low - other.low) & mask) == 0;
        range.high -= ((range.high - other.low) & mask) == 0;
    }
    return range;
}

/* What is left of `range` when its comparison with `other` came out as `holds`. */
static Range compared(Range range, Range other, int bits, LLVMIntPredicate predicate,
                      gboolean is_left, gboolean holds)
{
    if (range_is_empty(other))
        return EMPTY_RANGE;
    if (predicate == LLVMIntEQ || predicate == LLVMIntNE) {
        if ((predicate == LLVMIntEQ) != holds)
            return without(range, other, bits);
        return range_within(range, range_as(other, bits, TRUE), bits, TRUE);
    }
    Ordering ordering = ordering_of(predicate);
    gboolean is_less = (ordering.swapped != is_left) == (ordering.negated != holds);
    int strict = ordering.negated != holds;
    other = range_as(other, bits, ordering.is_signed);
    Range allowed = is_less ? (Range){G_MININT64, other.high - strict}
                            : (Range){other.low + strict, G_MAXINT64};
    return range_within(range, allowed, bits, ordering.is_signed);
}

/* LLVM tests low <= x < high as x - low < high - low. */
static gboolean is_offset_of(Value sum, Value value, gint64 *offset)
{
    *offset = 0;
    if (sum == value)
        return TRUE;
    if (opcode_of(sum) != LLVMAdd || LLVMGetOperand(sum, 0) != value ||
        !LLVMIsAConstantInt(LLVMGetOperand(sum, 1)))
        return FALSE;
    *offset = LLVMConstIntGetSExtValue(LLVMGetOperand(sum, 1));
    return TRUE;
}

static Range assume(const Bounds *bounds, Value value, Range range, Value condition, gboolean holds,
                    int depth)
{
    if (!LLVMIsAInstruction(condition) || depth == 0)
        return range;
    LLVMOpcode opcode = opcode_of(condition);
    if (opcode == LLVMICmp) {
        for (int side = 0; side < 2; side++) {
            gint64 offset;
            if (range_is_empty(range) ||
                !is_offset_of(LLVMGetOperand(condition, side), value, &offset))
                continue;
            range = compared((Range){range.low + offset, range.high + offset},
                             known(bounds, LLVMGetOperand(condition, !side)), bits_of(value),
                             LLVMGetICmpPredicate(condition), side == 0, holds);
            range = (Range){range.low - offset, range.high - offset};
        }
        return range;
    }
    /* Both halves of a true "and" are true, and both halves of a false "or" are false. */
    int second = opcode == (holds ? LLVMAnd : LLVMOr) ? 1 : 0;
    if (opcode == LLVMSelect) {
        Value fixed = LLVMGetOperand(condition, holds ? 2 : 1);
        if (LLVMIsAConstantInt(fixed) && LLVMIsNull(fixed) == holds)
            second = holds ? 1 : 2;
    }
    if (!second)
        return range;
    range = assume(bounds, value, range, LLVMGetOperand(condition, 0), holds, depth - 1);
    return assume(bounds, value, range, LLVMGetOperand(condition, second), holds, depth - 1);
}

static Range along_edge(const Bounds *bounds, Value value, Range range, const Node *from,
                        const Node *to)
{
    Value exit = LLVMGetBasicBlockTerminator(from->block);
    if (!LLVMIsABranchInst(exit) || !LLVMIsConditional(exit) ||
        LLVMGetSuccessor(exit, 0) == LLVMGetSuccessor(exit, 1))
        return range;
    return assume(bounds, value, range, LLVMGetCondition(exit),
                  LLVMGetSuccessor(exit, 0) == to->block, CONDITION_DEPTH);
}

static Range range_at(const Bounds *bounds, Value value, const Node *node)
{
    Range range = known(bounds, value);
    if (LLVMIsAConstant(value) || !is_tracked(value))
        return range;
    LLVMBasicBlockRef home = LLVMIsAInstruction(value) ? LLVMGetInstructionParent(value) : NULL;
    for (; node && node->block != home; node = node->dominator)
        if (node->sources->len == 1)
            range = along_edge(bounds, value, range, node->sources->pdata[0], node);
    return range;
}

static Range phi_range(const Bounds *bounds, Value phi, const Node *node)
{
    Range all = EMPTY_RANGE;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        const Node *from = flow_node(bounds->flow, LLVMGetIncomingBlock(phi, i));
        Value value = LLVMGetIncomingValue(phi, i);
        if (from)
            all = range_union(all,
                              along_edge(bounds, value, range_at(bounds, value, from), from, node),
                              bits_of(phi));
    }
    return all;
}

static Range select_range(const Bounds *bounds, Value select, const Node *node)
{
    Range all = EMPTY_RANGE;
    for (int i = 1; i <= 2; i++) {
        Value value = LLVMGetOperand(select, i);
        Range range = assume(bounds, value, range_at(bounds, value, node),
                             LLVMGetOperand(select, 0), i == 1, CONDITION_DEPTH);
        all = range_union(all, range, bits_of(select));
    }
    return all;
}

static gint64 magnitude(Range range)
{
    return MAX(range.high, -range.low);
}

static Range product(Range a, Range b, int bits)
{
    if ((double)magnitude(a) * (double)magnitude(b) > 1e18)
        return range_full(bits);
    gint64 p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
    return (Range){MIN(MIN(p, q), MIN(r, s)), MAX(MAX(p, q), MAX(r, s))};
}

static gint64 all_ones(gint64 reach)
{
    return reach > 0 ? ((gint64)1 << g_bit_storage(reach)) - 1 : 0;
}

static Range bitwise_range(LLVMOpcode opcode, Range a, Range b, int bits)
{
    Range ua = range_as(a, bits, FALSE), ub = range_as(b, bits, FALSE);
    Range sa = range_as(a, bits, TRUE), sb = range_as(b, bits, TRUE);
    Range plain = {0, opcode == LLVMAnd ? MIN(ua.high, ub.high) : all_ones(ua.high | ub.high)};
    gint64 reach = all_ones(MAX(MAX(sa.high, ~sa.low), MAX(sb.high, ~sb.low)));
    return plain.high <= 2 * reach + 1 ? plain : (Range){~reach, reach};
}

static Range binary_range(LLVMOpcode opcode, Range a, Range b, int bits)
{
    Range ua = range_as(a, bits, FALSE), ub = range_as(b, bits, FALSE);
    Range sa = range_as(a, bits, TRUE), sb = range_as(b, bits, TRUE);
    int fewest = (int)MIN(ub.low, bits - 1), most = (int)MIN(ub.high, bits - 1);
    switch (opcode) {
    case LLVMAdd:
        return (Range){a.low + b.low, a.high + b.high};
    case LLVMSub:
        return (Range){a.low - b.high, a.high - b.low};
    case LLVMMul:
        return product(range_tidy(a, bits), sb, bits);
    case LLVMShl:
        return product(range_tidy(a, bits), (Range){(gint64)1 << fewest, (gint64)1 << most}, bits);
    case LLVMLShr:
        return (Range){ua.low >> most, ua.high >> fewest};
    case LLVMAShr:
        return (Range){MIN(sa.low >> fewest, sa.low >> most),
                       MAX(sa.high >> fewest, sa.high >> most)};
    case LLVMUDiv:
        return (Range){0, ua.high / MAX(ub.low, 1)};
    case LLVMURem:
        return (Range){0, MIN(ua.high, MAX(ub.high - 1, 0))};
    case LLVMSDiv:
        if (sb.low < 0)
            return (Range){-magnitude(sa), magnitude(sa)};
        return (Range){MIN(sa.low, 0) / MAX(sb.low, 1), MAX(sa.high, 0) / MAX(sb.low, 1)};
    case LLVMSRem: {
        gint64 limit = MAX(magnitude(sb) - 1, 0);
        return (Range){CLAMP(sa.low, -limit, 0), CLAMP(sa.high, 0, limit)};
    }
    default:
        return bitwise_range(opcode, a, b, bits);
    }
}

static Range evaluate(const Bounds *bounds, Value instruction, const Node *node)
{
    LLVMOpcode opcode = opcode_of(instruction);
    int bits = bits_of(instruction);
    if (opcode == LLVMPHI)
        return phi_range(bounds, instruction, node);
    if (opcode == LLVMSelect)
        return select_range(bounds, instruction, node);
    if (!LLVMIsABinaryOperator(instruction) && !LLVMIsACastInst(instruction))
        return range_full(bits);
    Value first = LLVMGetOperand(instruction, 0);
    if (bits_of(first) == 0 || bits_of(first) > 32)
        return range_full(bits);
    Range a = range_at(bounds, first, node);
    if (LLVMIsACastInst(instruction))
        return opcode == LLVMTrunc ? a : range_as(a, bits_of(first), opcode == LLVMSExt);
    Range b = range_at(bounds, LLVMGetOperand(instruction, 1), node);
    return range_is_empty(a) || range_is_empty(b) ? EMPTY_RANGE : binary_range(opcode, a, b, bits);
}

static Range leap(const Bounds *bounds, Range old, Range grown, int bits)
{
    gint64 half = (gint64)1 << (bits - 1);
    Range far = {-half, grown.low < 0 || grown.high < half ? half - 1 : 2 * half - 1};
    for (guint i = 0; i < bounds->stops->len; i++) {
        gint64 stop = g_array_index(bounds->stops, gint64, i);
        if (stop <= grown.low)
            far.low = MAX(far.low, stop);
        if (stop >= grown.high)
            far.high = MIN(far.high, stop);
    }
    return (Range){grown.low == old.low ? old.low : far.low,
                   grown.high == old.high ? old.high : far.high};
}

static gboolean update(Bounds *bounds, Value instruction, const Node *node, gboolean growing)
{
    Fact *fact = g_hash_table_lookup(bounds->facts, instruction);
    int bits = bits_of(instruction);
    Range range = range_tidy(evaluate(bounds, instruction, node), bits);
    if (!growing) {
        if (range.high - range.low < fact->range.high - fact->range.low)
            fact->range = range;
        return FALSE;
    }
    range = range_union(fact->range, range, bits);
    if (range.low == fact->range.low && range.high == fact->range.high)
        return FALSE;
    if (opcode_of(instruction) == LLVMPHI && ++fact->growths > PATIENCE)
        range = fact->growths > LEAPS ? range_full(bits) : leap(bounds, fact->range, range, bits);
    fact->range = range_tidy(range, bits);
    return TRUE;
}

static gboolean sweep(Bounds *bounds, gboolean growing)
{
    gboolean changed = FALSE;
    for (guint i = 0; i < bounds->flow->nodes->len; i++) {
        const Node *node = bounds->flow->nodes->pdata[i];
        for (Value at = LLVMGetFirstInstruction(node->block); at; at = LLVMGetNextInstruction(at))
            if (is_tracked(at))
                changed |= update(bounds, at, node, growing);
    }
    return changed;
}

/* A loop that ends on equality stops only if a leap lands just short of its limit. */
static void add_stops(Bounds *bounds, Value comparison)
{
    Value limit = LLVMGetOperand(comparison, 1);
    if (LLVMGetICmpPredicate(comparison) > LLVMIntNE || !LLVMIsAConstantInt(limit) ||
        !is_tracked(limit))
        return;
    gint64 number = LLVMConstIntGetSExtValue(limit);
    gint64 near[] = {number - 1, number, number + 1};
    g_array_append_vals(bounds->stops, near, G_N_ELEMENTS(near));
}

Bounds *bounds_new(const Flow *flow)
{
    static const gint64 STOPS[] = {-32768, -128, -1, 0, 127, 255, 32767, 65535};
    Bounds *bounds = g_new(Bounds, 1);
    *bounds = (Bounds){flow, g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       g_array_new(FALSE, FALSE, sizeof(gint64))};
    g_array_append_vals(bounds->stops, STOPS, G_N_ELEMENTS(STOPS));
    EACH_INSTRUCTION (instruction,
                      LLVMGetBasicBlockParent(((Node *)flow->nodes->pdata[0])->block)) {
        Fact nothing = {EMPTY_RANGE, 0};
        if (is_tracked(instruction))
            g_hash_table_insert(bounds->facts, instruction, g_memdup2(&nothing, sizeof nothing));
        if (opcode_of(instruction) == LLVMICmp)
            add_stops(bounds, instruction);
    }
    while (sweep(bounds, TRUE))
        continue;
    for (int i = 0; i < TIGHTENINGS; i++)
        sweep(bounds, FALSE);
    return bounds;
}

void bounds_free(Bounds *bounds)
{
    g_hash_table_unref(bounds->facts);
    g_array_unref(bounds->stops);
    g_free(bounds);
}

Range bounds_at(const Bounds *bounds, Value value, const Node *node)
{
    Range range = range_at(bounds, value, node);
    return range_is_empty(range) ? range_full(bits_of(value)) : range;
}
