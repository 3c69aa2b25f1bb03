#include "tool/lower/optimise.h"
#include "tool/lower/translate.h"

/* The bytes of the transfer area. */
enum { FIRST_SLOT = 2, LAST_SLOT = 64 };

/* The offset of the next piece, or 0 if it is the first. `*next` starts at 0. */
static int next_slot(Translator *translator, int *next, int width)
{
    int slot = *next + (width == 2 || translator->function->code.in_words ? *next % 2 : 0);
    *next = slot ? slot + width : FIRST_SLOT;
    if (*next > LAST_SLOT)
        refuse(translator, "these arguments take over %d bytes; pass a pointer to a struct",
               LAST_SLOT);
    return slot;
}

/* Fresh variables for a value that arrives. Its first piece, if it is the very first, is left to
 * the caller. */
static void receive(Translator *translator, const Wide *variables, int *next)
{
    for (int i = 0; i < variables->size; i += 2) {
        Operand piece = wide_piece(translator->builder, variables, i);
        int slot = next_slot(translator, next, piece.width);
        if (slot)
            build_instruction(translator->builder,
                              (Instruction){OP_RECEIVE, piece, .offset = slot});
    }
}

/* Passes all but the first piece, and gives that. Nothing may come between the passes and the call.
 */
static Operand pass(Translator *translator, const Wide *values, int count)
{
    Builder *builder = translator->builder;
    Operand first = count ? wide_piece(builder, values, 0) : NO_OPERAND;
    int next = 0;
    for (const Wide *value = values; value < values + count; value++) {
        for (int i = 0; i < value->size; i += 2) {
            int width = MIN(2, value->size - i), slot = next_slot(translator, &next, width);
            gboolean is_word =
                width == 2 && keeps_word(builder, value->bytes[i], value->bytes[i + 1]);
            for (int j = 0; slot && j < (is_word ? 1 : width); j++)
                build_instruction(builder,
                                  (Instruction){OP_PASS,
                                                .a = is_word ? wide_piece(builder, value, i)
                                                             : value->bytes[i + j],
                                                .offset = slot + j});
        }
    }
    return first;
}

static int result_size(LLVMTypeRef function_type)
{
    return MIN((type_bits(LLVMGetReturnType(function_type)) + 7) / 8, WIDEST);
}

void receive_parameters(Translator *translator, Value function)
{
    int next = 0;
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        Value parameter = LLVMGetParam(function, i);
        Wide variables = wide_variables(translator->builder, size_of(parameter));
        if (i == 0) {
            Operand first = wide_piece(translator->builder, &variables, 0);
            build_instruction(translator->builder, (Instruction){OP_PARAMETER, .result = first});
        }
        receive(translator, &variables, &next);
        g_hash_table_insert(translator->values, parameter, g_memdup2(&variables, sizeof variables));
    }
}

void give_result(Translator *translator, Value value)
{
    Wide result = value ? value_of(translator, value)
                        : wide_constant((int)translator->function->code.result_width, 0);
    Operand first = pass(translator, &result, result.size > 0);
    translator->builder->block->exit = EXIT_RETURN;
    translator->builder->block->a = first;
}

static Wide build_call(Translator *translator, Value callee, LLVMTypeRef type,
                       const Wide *arguments, int count)
{
    Builder *builder = translator->builder;
    Wide address = value_of(translator, callee),
         result = wide_variables(builder, result_size(type));
    Instruction instruction = {OP_CALL, .a = wide_piece(builder, &address, 0)};
    if (result.size)
        instruction.result = wide_piece(builder, &result, 0);
    instruction.b = pass(translator, arguments, count);
    build_instruction(builder, instruction);
    int next = 0;
    receive(translator, &result, &next);
    return result;
}

Wide call_runtime(Translator *translator, const char *name, const Wide *arguments, int count)
{
    g_autofree char *full_name = g_strconcat(RUNTIME_PREFIX, name, NULL);
    Value routine = LLVMGetNamedFunction(translator->symbols->module->llvm, full_name);
    if (!routine) {
        refuse(translator, "the routine %s is missing; install Cartwright again", full_name);
        return wide_constant(4, 0);
    }
    return build_call(translator, routine, LLVMGlobalGetValueType(routine), arguments, count);
}

static void check_callee(Translator *translator, Value callee, Value instruction)
{
    LLVMTypeRef type = LLVMGetCalledFunctionType(instruction);
    g_autofree char *name = source_name_of(callee);
    g_autofree char *called = signature_of(type);
    g_autofree char *defined = signature_of(LLVMGlobalGetValueType(callee));
    unsigned count = LLVMGetNumArgOperands(instruction);
    if (LLVMIsDeclaration(callee) &&
        (count > 1 || (count && size_of(LLVMGetOperand(instruction, 0)) > 1) ||
         result_size(type) > 1))
        refuse(translator,
               "'%s' is not defined; define it in C (a routine in assembly can take and "
               "give only one uint8_t)",
               name);
    if (!LLVMIsDeclaration(callee) && !g_str_equal(called, defined))
        refuse(translator,
               "'%s' is defined with other parameters or another result than it is "
               "called with here; declare it in a header that both files include",
               name);
}

static Wide call_intrinsic(Translator *translator, Value instruction)
{
    static const char *const IDLE[] = {"llvm.assume", "llvm.experimental.noalias", "llvm.lifetime.",
                                       "llvm.trap", "llvm.prefetch"};
    gboolean is_idle = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(IDLE); i++)
        is_idle |= calls_intrinsic(instruction, IDLE[i]);
    if (calls_intrinsic(instruction, "llvm.mem"))
        copy_memory(translator, instruction);
    else if (!is_idle)
        refuse(translator, "the built-in %s cannot run on consoles; write it in plain C",
               name_of(callee_of(instruction)) + strlen("llvm."));
    return wide_constant(1, 0);
}

Wide call(Translator *translator, Value instruction)
{
    if (calls_intrinsic(instruction, "llvm."))
        return call_intrinsic(translator, instruction);
    LLVMTypeRef type = LLVMGetCalledFunctionType(instruction);
    if (callee_of(instruction)) {
        check_callee(translator, callee_of(instruction), instruction);
    } else {
        GPtrArray *signatures = translator->function->indirect_calls;
        g_autofree char *signature = signature_of(type);
        if (!g_ptr_array_find_with_equal_func(signatures, signature, g_str_equal, NULL))
            g_ptr_array_add(signatures, g_steal_pointer(&signature));
    }
    int count = (int)LLVMGetNumArgOperands(instruction);
    g_autofree Wide *arguments = g_new(Wide, count + 1);
    for (int i = 0; i < count; i++)
        arguments[i] = value_of(translator, LLVMGetOperand(instruction, i));
    return build_call(translator, LLVMGetCalledValue(instruction), type, arguments, count);
}
