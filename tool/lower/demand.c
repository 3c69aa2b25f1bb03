/* Finds the bytes that can reach a store, call, branch or result, and removes the rest. */
#include "tool/lower/tidy.h"

enum { WANT_LOW = 1, WANT_HIGH = 2, WANT_BOTH = 3 };

typedef struct {
    guint8 *wanted; /* for each variable; a byte variable has only a low half */
    gboolean grew;
} Demand;

static void want(Demand *demand, Operand operand, int halves)
{
    if (operand.kind != OPERAND_VARIABLE || !halves)
        return;
    if (operand.width == 1)
        halves = operand.part == BYTE_HIGH ? WANT_HIGH : WANT_LOW;
    demand->grew |= (halves & ~demand->wanted[operand.number]) != 0;
    demand->wanted[operand.number] |= halves;
}

static gboolean has_effect(const Instruction *instruction)
{
    return !instruction->result.kind || instruction->is_volatile ||
           instruction->operation == OP_CALL;
}

static gboolean is_bytewise(Operation operation)
{
    return operation == OP_COPY || operation == OP_AND || operation == OP_OR || operation == OP_XOR;
}

static gboolean can_give_half(const Instruction *instruction, int half)
{
    Operation operation = instruction->operation;
    if (operation == OP_ADD || operation == OP_SUBTRACT || operation == OP_SHIFT_LEFT)
        return half == WANT_LOW;
    return is_bytewise(operation) || operation == OP_JOIN || operation == OP_RECEIVE ||
           (operation == OP_LOAD && !instruction->is_volatile);
}

static void pass_demand(Demand *demand, const Instruction *instruction)
{
    Operand result = instruction->result;
    int halves = result.kind ? demand->wanted[result.number] : 0;
    if (!halves && !has_effect(instruction))
        return;
    if (!can_give_half(instruction, halves)) {
        want(demand, result, WANT_BOTH);
        halves = WANT_BOTH;
    }
    if (instruction->operation == OP_JOIN) {
        want(demand, instruction->a, halves & WANT_LOW);
        want(demand, instruction->b, halves & WANT_HIGH);
        return;
    }
    if (instruction->operation == OP_LOAD)
        halves = WANT_BOTH;
    want(demand, instruction->a, halves);
    want(demand, instruction->b, halves);
    want(demand, instruction->c, halves);
}

static void keep_half(Instruction *instruction, Part part)
{
    Operation operation = instruction->operation;
    instruction->result = operand_part(instruction->result, part);
    if (operation == OP_JOIN) {
        *instruction = (Instruction){OP_COPY, instruction->result,
                                     .a = part == BYTE_LOW ? instruction->a : instruction->b};
    } else if (operation == OP_LOAD && instruction->a.kind != OPERAND_VARIABLE) {
        instruction->a = operand_plus(instruction->a, part == BYTE_HIGH);
    } else if (operation == OP_LOAD || operation == OP_RECEIVE) {
        instruction->offset += part == BYTE_HIGH;
    } else {
        instruction->a = operand_part(instruction->a, part);
        if (instruction->b.width == 2)
            instruction->b = operand_part(instruction->b, part);
        if (operand_is(instruction->b, operation == OP_AND ? 0xFF : 0))
            *instruction = (Instruction){OP_COPY, instruction->result, .a = instruction->a};
    }
}

static void name_whole(Operand *operand, gpointer context)
{
    const Code *code = context;
    if (operand->kind == OPERAND_VARIABLE && code->widths->data[operand->number] == 1)
        operand->part = BYTE_BOTH;
}

static gboolean prune_block(const Block *block, const Demand *demand)
{
    guint kept = 0, count = block->instructions->len;
    for (guint i = 0; i < count; i++) {
        Instruction instruction = *block_instruction(block, i);
        int halves = instruction.result.kind ? demand->wanted[instruction.result.number] : 0;
        if ((!halves && !has_effect(&instruction)) ||
            (instruction.operation == OP_COPY && operand_equal(instruction.result, instruction.a)))
            continue;
        if (instruction.result.width == 2 && halves != WANT_BOTH)
            keep_half(&instruction, halves == WANT_LOW ? BYTE_LOW : BYTE_HIGH);
        *block_instruction(block, kept++) = instruction;
    }
    g_array_set_size(block->instructions, kept);
    return kept != count;
}

gboolean remove_unwanted(Code *code)
{
    g_autofree guint8 *wanted = g_malloc0(code->widths->len + 1);
    Demand demand = {wanted, TRUE};
    while (demand.grew) {
        demand.grew = FALSE;
        for (guint i = code->blocks->len; i-- > 0;) {
            const Block *block = code_block(code, i);
            want(&demand, block->a, WANT_BOTH);
            want(&demand, block->b, WANT_BOTH);
            for (guint j = block->instructions->len; j-- > 0;)
                pass_demand(&demand, block_instruction(block, j));
        }
    }
    gboolean changed = FALSE;
    for (guint i = 0; i < code->blocks->len; i++)
        changed |= prune_block(code_block(code, i), &demand);
    for (guint i = 0; i < code->widths->len; i++)
        if (wanted[i] != WANT_BOTH)
            code->widths->data[i] = 1;
    code_visit_operands(code, name_whole, code);
    return changed;
}
