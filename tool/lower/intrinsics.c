/* LLVM recognises idioms such as rotations and saturating sums, and names them by intrinsics. No
 * console has instructions for them, so they are spelt out again here. */
#include "tool/lower/optimise.h"

typedef struct {
    LLVMBuilderRef builder;
    const char *name; /* without "llvm." */
    Value call, x, y;
    LLVMTypeRef type;
    int bits;
} Expansion;

static gboolean is(const Expansion *e, const char *prefix)
{
    return g_str_has_prefix(e->name, prefix);
}

static Value number(const Expansion *e, gint64 value)
{
    return LLVMConstInt(e->type, value, TRUE);
}

static Value apply(const Expansion *e, LLVMOpcode opcode, Value a, Value b)
{
    return LLVMBuildBinOp(e->builder, opcode, a, b, "");
}

static Value test(const Expansion *e, LLVMIntPredicate predicate, Value a, Value b)
{
    return LLVMBuildICmp(e->builder, predicate, a, b, "");
}

static Value choose(const Expansion *e, Value condition, Value yes, Value no)
{
    return LLVMBuildSelect(e->builder, condition, yes, no, "");
}

static Value is_negative(const Expansion *e, Value value)
{
    return test(e, LLVMIntSLT, value, number(e, 0));
}

static Value funnel_shift(const Expansion *e, gboolean left)
{
    Value count = LLVMGetOperand(e->call, 2);
    count = e->bits & (e->bits - 1) ? apply(e, LLVMURem, count, number(e, e->bits))
                                    : apply(e, LLVMAnd, count, number(e, e->bits - 1));
    Value rest = apply(e, LLVMSub, number(e, e->bits), count);
    Value shifted = apply(e, LLVMOr, apply(e, LLVMShl, e->x, left ? count : rest),
                          apply(e, LLVMLShr, e->y, left ? rest : count));
    Value is_zero = test(e, LLVMIntEQ, count, number(e, 0));
    if (LLVMIsAConstantInt(is_zero))
        return LLVMIsNull(is_zero) ? shifted : left ? e->x : e->y;
    return choose(e, is_zero, left ? e->x : e->y, shifted);
}

/* Reverses the order of the groups of `size` bits. */
static Value reverse(const Expansion *e, int size)
{
    Value result = number(e, 0);
    for (int from = 0; from < e->bits; from += size) {
        Value group = apply(e, LLVMAnd, apply(e, LLVMLShr, e->x, number(e, from)),
                            number(e, (1 << size) - 1));
        result =
            apply(e, LLVMOr, result, apply(e, LLVMShl, group, number(e, e->bits - size - from)));
    }
    return result;
}

static Value count_ones(const Expansion *e, Value value)
{
    static const guint64 MASKS[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                    0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    for (guint i = 0; i < G_N_ELEMENTS(MASKS) && 1 << i < e->bits; i++) {
        Value mask = number(e, (gint64)MASKS[i]);
        value = apply(e, LLVMAdd, apply(e, LLVMAnd, value, mask),
                      apply(e, LLVMAnd, apply(e, LLVMLShr, value, number(e, 1 << i)), mask));
    }
    return value;
}

static Value count_zeroes(const Expansion *e, LLVMOpcode smear)
{
    Value value = e->x;
    for (int step = 1; step < e->bits; step *= 2)
        value = apply(e, LLVMOr, value, apply(e, smear, value, number(e, step)));
    return count_ones(e, apply(e, LLVMXor, value, number(e, -1)));
}

/* For names such as "uadd" and "smul": the wrapped result, and whether it overflowed. */
static Value with_overflow(const Expansion *e, Value *overflow)
{
    gboolean is_signed = e->name[0] == 's';
    LLVMOpcode opcode = e->name[1] == 'a' ? LLVMAdd : e->name[1] == 's' ? LLVMSub : LLVMMul;
    Value result = apply(e, opcode, e->x, e->y);
    if (opcode == LLVMMul) {
        Value back = apply(e, is_signed ? LLVMSDiv : LLVMUDiv, result, e->x);
        *overflow = apply(e, LLVMAnd, test(e, LLVMIntNE, e->x, number(e, 0)),
                          test(e, LLVMIntNE, back, e->y));
        if (is_signed)
            *overflow = choose(e, test(e, LLVMIntEQ, e->x, number(e, -1)),
                               is_negative(e, apply(e, LLVMAnd, result, e->y)), *overflow);
    } else if (is_signed) {
        Value other = apply(e, LLVMXor, e->y, opcode == LLVMAdd ? result : e->x);
        *overflow = is_negative(e, apply(e, LLVMAnd, apply(e, LLVMXor, e->x, result), other));
    } else {
        *overflow =
            opcode == LLVMAdd ? test(e, LLVMIntULT, result, e->x) : test(e, LLVMIntULT, e->x, e->y);
    }
    return result;
}

static Value saturate(const Expansion *e)
{
    Value overflow, result = with_overflow(e, &overflow);
    Value limit = number(e, is(e, "uadd") ? -1 : 0);
    if (e->name[0] == 's') {
        Value most = LLVMConstLShr(number(e, -1), number(e, 1));
        limit = choose(e, is_negative(e, e->x), LLVMConstNot(most), most);
    }
    return choose(e, overflow, limit, result);
}

static Value expand(const Expansion *e)
{
    static const struct {
        const char *name;
        LLVMIntPredicate first_if;
    } EXTREMES[] = {
        {"smin.", LLVMIntSLT}, {"smax.", LLVMIntSGT}, {"umin.", LLVMIntULT}, {"umax.", LLVMIntUGT}};
    for (guint i = 0; i < G_N_ELEMENTS(EXTREMES); i++)
        if (is(e, EXTREMES[i].name))
            return choose(e, test(e, EXTREMES[i].first_if, e->x, e->y), e->x, e->y);
    if (is(e, "abs."))
        return choose(e, is_negative(e, e->x), apply(e, LLVMSub, number(e, 0), e->x), e->x);
    if (is(e, "fshl.") || is(e, "fshr."))
        return funnel_shift(e, is(e, "fshl."));
    if (is(e, "bswap.") || is(e, "bitreverse."))
        return reverse(e, is(e, "bswap.") ? 8 : 1);
    if (is(e, "ctpop."))
        return count_ones(e, e->x);
    if (is(e, "ctlz.") || is(e, "cttz."))
        return count_zeroes(e, is(e, "ctlz.") ? LLVMLShr : LLVMShl);
    if (is(e, "is.constant."))
        return LLVMConstNull(LLVMTypeOf(e->call));
    return strstr(e->name, "add.sat.") || strstr(e->name, "sub.sat.") ? saturate(e) : NULL;
}

/* The pair that such an intrinsic gives is only ever taken apart. */
static void replace_pair(const Expansion *e)
{
    Value pair[2];
    pair[0] = with_overflow(e, &pair[1]);
    for (LLVMUseRef use; (use = LLVMGetFirstUse(e->call));) {
        Value user = LLVMGetUser(use);
        if (!LLVMIsAExtractValueInst(user))
            return;
        LLVMReplaceAllUsesWith(user, pair[LLVMGetIndices(user)[0]]);
        LLVMInstructionEraseFromParent(user);
    }
    LLVMInstructionEraseFromParent(e->call);
}

static void replace_call(LLVMBuilderRef builder, Value call)
{
    unsigned count = LLVMGetNumArgOperands(call);
    if (!count || !bits_of(LLVMGetOperand(call, 0)))
        return;
    Value x = LLVMGetOperand(call, 0);
    Expansion e = {builder,   name_of(callee_of(call)) + strlen("llvm."), call,
                   x,         count > 1 ? LLVMGetOperand(call, 1) : NULL, LLVMTypeOf(x),
                   bits_of(x)};
    LLVMPositionBuilderBefore(builder, call);
    if (strstr(e.name, ".with.overflow.")) {
        replace_pair(&e);
        return;
    }
    Value result = expand(&e);
    if (result) {
        LLVMReplaceAllUsesWith(call, result);
        LLVMInstructionEraseFromParent(call);
    }
}

void expand_intrinsics(LLVMModuleRef module)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    EACH_FUNCTION (function, module)
        EACH_INSTRUCTION (instruction, function)
            if (calls_intrinsic(instruction, "llvm."))
                g_ptr_array_add(calls, instruction);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    for (guint i = 0; i < calls->len; i++)
        replace_call(builder, calls->pdata[i]);
    LLVMDisposeBuilder(builder);
}
