#include "tool/lower/code.h"

Operand operand_constant(int width, int value)
{
    return (Operand){OPERAND_CONSTANT, BYTE_BOTH, width, value & (width == 1 ? 0xFF : 0xFFFF),
                     NULL};
}

Operand operand_part(Operand word, Part part)
{
    if (word.kind == OPERAND_CONSTANT)
        return operand_constant(1, part == BYTE_HIGH ? word.number >> 8 : word.number);
    word.part = part;
    word.width = 1;
    return word;
}

gboolean operand_equal(Operand a, Operand b)
{
    return a.kind == b.kind && a.part == b.part && a.width == b.width && a.number == b.number &&
           a.symbol == b.symbol;
}

gboolean operand_is(Operand operand, int constant)
{
    return operand.kind == OPERAND_CONSTANT && operand.number == constant;
}

Operand operand_plus(Operand word, int offset)
{
    int sum = word.number + offset;
    word.number = word.kind == OPERAND_CONSTANT ? (guint16)sum : (gint16)sum;
    return word;
}

Operand code_new_variable(Code *code, int width)
{
    g_byte_array_append(code->widths, &(guint8){width}, 1);
    return (Operand){OPERAND_VARIABLE, BYTE_BOTH, width, (int)code->widths->len - 1, NULL};
}

void code_clear(Code *code)
{
    g_clear_pointer(&code->blocks, g_ptr_array_unref);
    g_clear_pointer(&code->widths, g_byte_array_unref);
}

Block *block_new(void)
{
    Block *block = g_new0(Block, 1);
    block->instructions = g_array_new(FALSE, FALSE, sizeof(Instruction));
    return block;
}

void block_free(Block *block)
{
    g_array_unref(block->instructions);
    g_free(block);
}

void code_visit_operands(const Code *code, void (*visit)(Operand *, gpointer), gpointer context)
{
    for (guint i = 0; i < code->blocks->len; i++) {
        Block *block = code_block(code, i);
        for (guint j = 0; j < block->instructions->len; j++) {
            Instruction *instruction = block_instruction(block, j);
            visit(&instruction->a, context);
            visit(&instruction->b, context);
            visit(&instruction->c, context);
            visit(&instruction->result, context);
        }
        visit(&block->a, context);
        visit(&block->b, context);
    }
}
