#include "tool/lower/llvm.h"

Value first_instruction(Value function)
{
    LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function);
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

Value next_instruction(Value instruction)
{
    Value next = LLVMGetNextInstruction(instruction);
    if (next)
        return next;
    LLVMBasicBlockRef block = LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

const char *name_of(Value value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

/* A static is called "name..file", or "function.name..file". */
char *source_name_of(Value value)
{
    const char *name = name_of(value);
    const char *end = strstr(name, "..");
    if (!end)
        return g_strdup(name);
    if (name[0] == '.')
        return g_strdup("a string");
    g_autofree char *dotted = g_strndup(name, end - name);
    g_auto(GStrv) words = g_strsplit(dotted, ".", 0);
    guint last = g_strv_length(words) - 1;
    return g_strdup(words[last && g_ascii_isdigit(words[last][0]) ? last - 1 : last]);
}

Place place_of(Value value)
{
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(value, &length);
    int line = (int)LLVMGetDebugLocLine(value);
    if (length && line) {
        g_autofree char *path = g_strndup(file, length);
        return place_at(path, line);
    }
    if (LLVMIsAInstruction(value))
        return place_of(LLVMGetBasicBlockParent(LLVMGetInstructionParent(value)));
    return NOWHERE;
}

LLVMOpcode opcode_of(Value value)
{
    if (LLVMIsAConstantExpr(value))
        return LLVMGetConstOpcode(value);
    return LLVMGetInstructionOpcode(value);
}

int type_bits(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind)
        return (int)LLVMGetIntTypeWidth(type);
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind ? 16 : 0;
}

int bits_of(Value value)
{
    return type_bits(LLVMTypeOf(value));
}

Value without_casts(Value value)
{
    while (opcode_of(value) == LLVMBitCast)
        value = LLVMGetOperand(value, 0);
    return value;
}

Value object_of(Value pointer)
{
    while (opcode_of(pointer) == LLVMBitCast || opcode_of(pointer) == LLVMGetElementPtr)
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

Value callee_of(Value instruction)
{
    if (!LLVMIsACallInst(instruction))
        return NULL;
    return LLVMIsAFunction(without_casts(LLVMGetCalledValue(instruction)));
}

gboolean calls_intrinsic(Value instruction, const char *prefix)
{
    Value callee = callee_of(instruction);
    return callee && g_str_has_prefix(name_of(callee), prefix);
}

gboolean has_one_use(Value value)
{
    LLVMUseRef use = LLVMGetFirstUse(value);
    return use && !LLVMGetNextUse(use);
}

gboolean is_address_taken(Value function)
{
    EACH_USE (use, function) {
        Value user = LLVMGetUser(use);
        if (!LLVMIsACallInst(user) || LLVMGetOperandUse(user, LLVMGetNumArgOperands(user)) != use)
            return TRUE;
    }
    return FALSE;
}

unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

Ordering ordering_of(LLVMIntPredicate predicate)
{
    gboolean greater = predicate == LLVMIntUGT || predicate == LLVMIntSGT;
    gboolean at_most = predicate == LLVMIntULE || predicate == LLVMIntSLE;
    gboolean at_least = predicate == LLVMIntUGE || predicate == LLVMIntSGE;
    return (Ordering){predicate >= LLVMIntSGT, greater || at_most, at_most || at_least};
}

guint8 constant_byte(Value constant, int index)
{
    if (bits_of(constant) <= 64)
        return (guint8)(LLVMConstIntGetZExtValue(constant) >> (8 * index));
    LLVMTypeRef type = LLVMTypeOf(constant);
    Value shifted = LLVMConstLShr(constant, LLVMConstInt(type, 8ULL * index, FALSE));
    return LLVMConstIntGetZExtValue(
        LLVMConstTrunc(shifted, LLVMInt8TypeInContext(LLVMGetTypeContext(type))));
}

gboolean is_short_copy(Value instruction)
{
    if (!calls_intrinsic(instruction, "llvm.mem"))
        return FALSE;
    Value length = LLVMGetOperand(instruction, 2);
    return LLVMIsAConstantInt(length) && LLVMConstIntGetZExtValue(length) <= 8;
}
