#include "tool/lower/translate.h"

/* Beyond this many sums, a call to the multiplying routine is smaller and hardly slower. */
enum { MOST_STEPS_IN_A_WORD = 4, MOST_STEPS_IN_TWO = 1 };

enum { WANT_DEPTH = 3 };

int size_of(Value value)
{
    return CLAMP((bits_of(value) + 7) / 8, 1, WIDEST);
}

Wide value_of(Translator *translator, Value value)
{
    const Wide *known = g_hash_table_lookup(translator->values, value);
    if (known)
        return *known;
    if (LLVMIsAConstantExpr(value))
        return compute(translator, value);
    if (LLVMIsAFunction(value) || LLVMIsAGlobalVariable(value)) {
        Symbol *symbol = symbol_for(translator->symbols, value, place_of(translator->instruction));
        return wide_of((Operand){OPERAND_SYMBOL, BYTE_BOTH, 2, 0, symbol});
    }
    Wide result = wide_constant(size_of(value), 0);
    if (LLVMIsAConstantInt(value)) {
        for (int i = 0; i < result.size; i++)
            result.bytes[i] = operand_constant(1, constant_byte(value, i));
    } else if (!LLVMIsUndef(value) && !LLVMIsNull(value)) {
        refuse(translator, "this kind of constant cannot be used on consoles; use plain C");
    }
    return result;
}

/* The range where a value is made if it is the one being worked out, and otherwise here. */
static Range range_of(const Translator *translator, Value value)
{
    const Node *node = translator->builder->node;
    return bounds_at(translator->bounds, value, LLVMIsAPHINode(value) ? NULL : node);
}

static int fewest_bytes(const Translator *translator, Value value, gboolean is_signed)
{
    if (bits_of(value) > 32 || bits_of(value) == 0)
        return size_of(value);
    return range_bytes(bounds_at(translator->bounds, value, translator->builder->node),
                       bits_of(value), is_signed);
}

/* Only whole bytes are extended with the sign, as the spare bits of an odd width are kept 0. */
static int own_bytes(const Translator *translator, Value value, gboolean *is_signed)
{
    int bits = bits_of(value);
    *is_signed = FALSE;
    if (bits > 32 || bits == 0)
        return size_of(value);
    Range range = range_of(translator, value);
    *is_signed = bits % 8 == 0 && range_bytes(range, bits, TRUE) < range_bytes(range, bits, FALSE);
    /* Each of two constants may as well bring its own sign. */
    if (*is_signed && LLVMIsASelectInst(value) && LLVMIsAConstantInt(LLVMGetOperand(value, 1)) &&
        LLVMIsAConstantInt(LLVMGetOperand(value, 2)))
        return size_of(value);
    return range_bytes(range, bits, *is_signed);
}

int bytes_needed(const Translator *translator, Value value)
{
    gboolean is_signed;
    return own_bytes(translator, value, &is_signed);
}

Wide widen(Translator *translator, Value value, const Wide *low)
{
    gboolean is_signed;
    Wide own = wide_slice(low, 0, own_bytes(translator, value, &is_signed));
    return wide_extend(translator->builder, &own, size_of(value), is_signed);
}

Wide shortest(Translator *translator, Value value, gboolean is_signed)
{
    Wide whole = value_of(translator, value);
    Wide result = wide_slice(&whole, 0, fewest_bytes(translator, value, is_signed));
    int odd_bits = bits_of(value) % 8;
    if (!is_signed) {
        result.size = wide_significant(&result);
    } else if (odd_bits && result.size == whole.size) {
        Operand *top = &result.bytes[result.size - 1],
                sign = operand_constant(1, 1 << (odd_bits - 1));
        *top = build(translator->builder, OP_SUBTRACT,
                     build(translator->builder, OP_XOR, *top, sign), sign);
    }
    return result;
}

Wide shortest_signed(Translator *translator, Value value, gboolean *is_signed)
{
    int bits = bits_of(value);
    *is_signed =
        bits > 32 || bits == 0 ||
        range_as(bounds_at(translator->bounds, value, translator->builder->node), bits, TRUE).low <
            0;
    return shortest(translator, value, *is_signed);
}

/* How many low bytes of a value its users can depend on. Unwanted steps are removed later anyway,
 * but a routine has to be chosen now. */
static int bytes_wanted(Value value, int depth)
{
    int most = 1;
    EACH_USE (use, value) {
        Value user = LLVMGetUser(use);
        LLVMOpcode opcode = opcode_of(user);
        gboolean carries_upward = opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul ||
                                  opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor;
        if (!depth || (opcode != LLVMTrunc && !carries_upward))
            return size_of(value);
        int wanted = opcode == LLVMTrunc ? size_of(user) : bytes_wanted(user, depth - 1);
        most = MAX(most, wanted);
    }
    return most;
}

static Wide operand_as(Translator *translator, Value value, unsigned index, int size)
{
    Wide whole = value_of(translator, LLVMGetOperand(value, index));
    return wide_slice(&whole, 0, size);
}

/* Calls the routine for bytes, words or pairs of words. */
static Wide call_sized(Translator *translator, const char *stem, const Wide *a, const Wide *b,
                       gboolean is_signed)
{
    int size = MAX(a->size, b->size);
    if (size > 4)
        refuse(translator,
               "this needs more than 32 bits, which consoles lack; use int32_t or uint32_t");
    size = size > 2 ? 4 : size;
    Wide arguments[] = {wide_extend(translator->builder, a, size, is_signed),
                        wide_extend(translator->builder, b, size, is_signed)};
    g_autofree char *name = g_strdup_printf("%s%d", stem, 8 * size);
    return call_runtime(translator, name, arguments, 2);
}

Wide multiply(Translator *translator, const Wide *a, const Wide *b)
{
    guint64 factor;
    if (b->size < 8 && wide_is_constant(b, &factor)) {
        gint64 half = (gint64)1 << (8 * b->size - 1),
               signed_factor = ((gint64)factor ^ half) - half;
        int most = a->size <= 2 ? MOST_STEPS_IN_A_WORD : MOST_STEPS_IN_TWO;
        if (wide_scale_steps((gint64)factor) <= most || a->size > 4)
            return wide_scale(translator->builder, a, (gint64)factor);
        if (signed_factor < 0 && wide_scale_steps(-signed_factor) < most) {
            Wide zero = wide_constant(a->size, 0),
                 product = wide_scale(translator->builder, a, -signed_factor);
            return wide_sum(translator->builder, OP_SUBTRACT, &zero, &product);
        }
    }
    /* The routine takes a step for each bit of its second argument. */
    gboolean swap = wide_significant(a) < wide_significant(b);
    Wide product = call_sized(translator, "multiply", swap ? b : a, swap ? a : b, FALSE);
    return wide_slice(&product, 0, a->size);
}

/* Division rounds towards zero, so a negative number is raised before it is shifted. */
static Wide divide_by_shifting(Builder *builder, const Wide *a, int count, gboolean remainder)
{
    Wide sign = wide_shift_right(builder, a, 8 * a->size - 1, TRUE);
    Wide mask = wide_constant(a->size, (1ULL << count) - 1);
    Wide excess = wide_bitwise(builder, OP_AND, &sign, &mask);
    Wide raised = wide_sum(builder, OP_ADD, a, &excess);
    if (!remainder)
        return wide_shift_right(builder, &raised, count, TRUE);
    Wide low = wide_bitwise(builder, OP_AND, &raised, &mask);
    return wide_sum(builder, OP_SUBTRACT, &low, &excess);
}

static Wide divide(Translator *translator, Value value, gboolean is_signed, gboolean remainder)
{
    Builder *builder = translator->builder;
    Value left = LLVMGetOperand(value, 0), right = LLVMGetOperand(value, 1);
    gboolean a_signed = FALSE, b_signed = FALSE;
    if (is_signed) {
        shortest_signed(translator, left, &a_signed);
        shortest_signed(translator, right, &b_signed);
    }
    is_signed = a_signed || b_signed;
    Wide a = shortest(translator, left, is_signed), b = shortest(translator, right, is_signed),
         result;
    guint64 divisor;
    if (!is_signed) {
        result = call_sized(translator, remainder ? "remainder" : "divide", &a, &b, FALSE);
    } else if (!b_signed && wide_is_constant(&b, &divisor) && divisor &&
               !(divisor & (divisor - 1))) {
        a = wide_extend(builder, &a, MAX(a.size, b.size), TRUE);
        result = divide_by_shifting(builder, &a, g_bit_nth_lsf(divisor, -1), remainder);
    } else {
        /* -32768 / -1 needs more bytes than its operands. */
        int size = MAX(MAX(a.size, 2), remainder ? 0 : fewest_bytes(translator, value, TRUE));
        a = wide_extend(builder, &a, size, TRUE);
        result =
            call_sized(translator, remainder ? "signed_remainder" : "signed_divide", &a, &b, TRUE);
    }
    return wide_extend(builder, &result, size_of(value), is_signed);
}

static Wide shift_by_variable(Translator *translator, Operation operation, const Wide *a,
                              Value count)
{
    Operand steps = value_of(translator, count).bytes[0];
    if (a->size <= 2 || a->size > 4)
        return wide_shift_by(translator->builder, operation, a, steps);
    Wide arguments[] = {wide_slice(a, 0, 4), wide_of(steps)};
    return call_runtime(translator, operation == OP_SHIFT_LEFT ? "shift_left32" : "shift_right32",
                        arguments, 2);
}

static Wide shift(Translator *translator, Value value, LLVMOpcode opcode)
{
    Builder *builder = translator->builder;
    Value source = LLVMGetOperand(value, 0), count = LLVMGetOperand(value, 1);
    gboolean is_signed = FALSE;
    Wide a = opcode == LLVMShl ? operand_as(translator, value, 0, bytes_needed(translator, value))
             : opcode == LLVMLShr ? shortest(translator, source, FALSE)
                                  : shortest_signed(translator, source, &is_signed);
    Wide result;
    if (opcode == LLVMShl && !LLVMIsAConstantInt(count))
        a.size = MIN(a.size, bytes_wanted(value, WANT_DEPTH));
    if (LLVMIsAConstantInt(count)) {
        int steps = constant_byte(count, 0);
        result = opcode == LLVMShl ? wide_shift_left(builder, &a, steps)
                                   : wide_shift_right(builder, &a, steps, is_signed);
    } else if (!is_signed) {
        result = shift_by_variable(translator, opcode == LLVMShl ? OP_SHIFT_LEFT : OP_SHIFT_RIGHT,
                                   &a, count);
    } else {
        /* A negative number is complemented before and after. */
        Wide sign = wide_shift_right(builder, &a, 8 * a.size - 1, TRUE);
        result = wide_bitwise(builder, OP_XOR, &a, &sign);
        result = shift_by_variable(translator, OP_SHIFT_RIGHT, &result, count);
        result = wide_slice(&result, 0, a.size);
        result = wide_bitwise(builder, OP_XOR, &result, &sign);
    }
    return wide_extend(builder, &result, size_of(value), is_signed);
}

/* Operations whose low bytes depend only on the low bytes of their operands. */
static Wide combine(Translator *translator, Value value, LLVMOpcode opcode)
{
    int size = bytes_needed(translator, value);
    if (opcode == LLVMMul)
        size = MIN(size, bytes_wanted(value, WANT_DEPTH));
    Wide a = operand_as(translator, value, 0, size), b = operand_as(translator, value, 1, size);
    if (opcode == LLVMMul)
        return multiply(translator, &a, &b);
    if (opcode == LLVMAdd || opcode == LLVMSub)
        return wide_sum(translator->builder, opcode == LLVMAdd ? OP_ADD : OP_SUBTRACT, &a, &b);
    return wide_bitwise(translator->builder,
                        opcode == LLVMAnd  ? OP_AND
                        : opcode == LLVMOr ? OP_OR
                                           : OP_XOR,
                        &a, &b);
}

/* At least the bytes that are needed. Spare bits may be set. */
static Wide compute_low(Translator *translator, Value value, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
        return combine(translator, value, opcode);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        return divide(translator, value, opcode == LLVMSDiv || opcode == LLVMSRem,
                      opcode == LLVMURem || opcode == LLVMSRem);
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return shift(translator, value, opcode);
    case LLVMSExt: {
        gboolean is_signed;
        Wide a = shortest_signed(translator, LLVMGetOperand(value, 0), &is_signed);
        return wide_extend(translator->builder, &a, size_of(value), is_signed);
    }
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMBitCast:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMFreeze:
        return operand_as(translator, value, 0, size_of(value));
    case LLVMICmp:
    case LLVMSelect:
        return choose(translator, value);
    case LLVMAlloca:
        return reserve_local(translator, value);
    case LLVMGetElementPtr:
        return offset_pointer(translator, value);
    case LLVMLoad:
        return load_value(translator, value);
    case LLVMCall:
        return call(translator, value);
    default:
        refuse(translator, "this construct cannot run on consoles; write it in plain C");
        return wide_constant(size_of(value), 0);
    }
}

static gboolean may_set_spare_bits(LLVMOpcode opcode)
{
    return opcode != LLVMAnd && opcode != LLVMOr && opcode != LLVMXor && opcode != LLVMICmp &&
           opcode != LLVMSelect && opcode != LLVMZExt && opcode != LLVMLShr && opcode != LLVMCall &&
           opcode != LLVMLoad && opcode != LLVMFreeze;
}

Wide compute(Translator *translator, Value value)
{
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMStore) {
        Wide stored = value_of(translator, LLVMGetOperand(value, 0));
        store(translator, LLVMGetOperand(value, 1), &stored, LLVMGetVolatile(value));
        return stored;
    }
    int bits = bits_of(value);
    if (bits > 8 * WIDEST)
        refuse(translator,
               "this struct has over %d bits of bit-fields in a row; put a plain member "
               "between them",
               8 * WIDEST);
    if (!bits && LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMVoidTypeKind)
        refuse(translator, "this construct cannot run on consoles; write it in plain C");
    Wide low = compute_low(translator, value, opcode);
    Wide result = widen(translator, value, &low);
    if (bits % 8 && may_set_spare_bits(opcode))
        result.bytes[result.size - 1] =
            build(translator->builder, OP_AND, result.bytes[result.size - 1],
                  operand_constant(1, (1 << bits % 8) - 1));
    return result;
}
