/* Statements for SDCC. No type is signed, since it merges casts to and from such types wrongly.
 * Every variable is in memory and volatile, so SDCC compiles each statement alone. Its own register
 * allocator is slow and has faults; tool/write/z80 does that part afterwards. */
#include "tool/write/polish.h"
#include "tool/write/writer.h"

static const char *scalar_text(Writer *writer, const char *area, guint offset, int width,
                               gboolean is_volatile)
{
    const char *name =
        text(writer, "%s__%s%u", area, SCALAR_KINDS[2 * is_volatile + width - 1], offset);
    declare(writer, text(writer, "extern volatile %s %s;", type_name(width), name));
    return name;
}

static const char *home_text(Writer *writer, Home home, int width)
{
    return scalar_text(writer, area_name(writer, home, width), home.offset, width, FALSE);
}

/* A pointer and an index are added as words, since SDCC would branch on the carry. */
static void write_indexed(Writer *writer, Instruction access)
{
    if (access.a.kind == OPERAND_VARIABLE && access.b.kind) {
        Operand sum = {OPERAND_VARIABLE, BYTE_BOTH, 2, (int)writer->code->widths->len, NULL};
        assign(writer, value_text(writer, byte_of(sum, 0)),
               value_text(writer, byte_of(access.b, 0)));
        assign(writer, value_text(writer, byte_of(sum, 1)),
               access.b.width == 2 ? value_text(writer, byte_of(access.b, 1)) : "0");
        statement(writer, "%s = %s + %s", value_text(writer, sum), value_text(writer, access.a),
                  value_text(writer, sum));
        access.a = sum;
        access.b = NO_OPERAND;
    }
    (access.operation == OP_LOAD ? write_load : write_store)(writer, &access);
}

/* SDCC can confuse two literal addresses that share a high byte, but not two named ones. What is
 * not defined in C may be another name for any such memory. */
static const char *direct_text(Writer *writer, const Instruction *access, int width)
{
    Operand base = access->a;
    if (base.kind == OPERAND_CONSTANT)
        return scalar_text(writer, C_ADDRESSES, base.number, width, TRUE);
    if (base.kind == OPERAND_LOCAL)
        return home_text(writer, (Home){.in_frame = TRUE, .offset = base.number}, width);
    g_autofree char *name = c_symbol(base.symbol);
    return scalar_text(writer, name, base.number, width,
                       access->is_volatile || !base.symbol->defined);
}

static void write_access(Writer *writer, const Instruction *access)
{
    Operand base = access->a, result = access->result;
    if (base.kind == OPERAND_VARIABLE || access->b.kind || base.number < 0 ||
        (base.kind == OPERAND_SYMBOL && base.symbol->is_function))
        write_indexed(writer, *access);
    else if (access->operation == OP_LOAD)
        assign(writer, value_text(writer, result), direct_text(writer, access, result.width));
    else
        assign(writer, direct_text(writer, access, access->c.width), value_text(writer, access->c));
}

static void operate(Writer *writer, Operation operation, Operand result, Operand a, Operand b)
{
    statement(writer, "%s = %s %s %s", value_text(writer, result), value_text(writer, a),
              operator_text(operation), value_text(writer, b));
}

/* A bit at a time: for more, SDCC makes a loop, which can push without popping. */
static void shift_word(Writer *writer, const Instruction *shift)
{
    write_copy(writer, shift->result, shift->a);
    for (int i = 0; i < shift->b.number; i++)
        operate(writer, shift->operation, shift->result, shift->result, operand_constant(1, 1));
}

static void write_instruction(Writer *writer, const Instruction *instruction)
{
    Operand result = instruction->result, a = instruction->a, b = instruction->b;
    Operation operation = instruction->operation;
    switch (operation) {
    case OP_PARAMETER:
        assign(writer, value_text(writer, result), "_first");
        break;
    case OP_RECEIVE:
        write_transfer(writer, result, instruction->offset, FALSE);
        break;
    case OP_PASS:
        write_transfer(writer, a, instruction->offset, TRUE);
        break;
    case OP_CALL:
        write_call(writer, instruction, b);
        break;
    case OP_LOAD:
    case OP_STORE:
        write_access(writer, instruction);
        break;
    case OP_COPY:
        write_copy(writer, result, a);
        break;
    case OP_SIGN:
        statement(writer, "%s = -(u8)(%s >> 7)", value_text(writer, result), value_text(writer, a));
        break;
    case OP_JOIN:
        write_join(writer, instruction);
        break;
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        for (int i = 0; i < result.width; i++)
            operate(writer, operation, byte_of(result, i), byte_of(a, i), byte_of(b, i));
        break;
    default:
        if (result.width == 2 && b.width == 1)
            shift_word(writer, instruction);
        else
            operate(writer, operation, result, a, b);
    }
}

const Dialect SDCC_DIALECT = {home_text, write_instruction, TRUE};
