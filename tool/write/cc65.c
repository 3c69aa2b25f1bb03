/* Statements for cc65. Every variable has a fixed address, so the halves of a word are bytes in
 * their own right, and whatever needs no carry is done a byte at a time. Each statement has one
 * operator, since cc65 uses its slow stack for anything more. */
#include "tool/write/writer.h"

static const char *home_text(Writer *writer, Home home, int width)
{
    const char *name = area_name(writer, home, width);
    const char *pointer = bytes_named(writer, name, (int)home.offset);
    if (home.global ? is_fast(home.global) : !home.in_frame)
        declare(writer, text(writer, "#pragma zpsym(\"%s\")", name));
    return text(writer, "(*(%s *)%s)", type_name(width), pointer);
}

static void copy(Writer *writer, Operand target, Operand source)
{
    for (int i = 0; i < target.width; i++)
        assign(writer, value_text(writer, byte_of(target, i)),
               value_text(writer, byte_of(source, i)));
}

static gboolean address_reads(const Writer *writer, const Instruction *access, Operand byte)
{
    return overlaps(writer, access->a, byte) || overlaps(writer, access->b, byte);
}

static void load(Writer *writer, const Instruction *access)
{
    Operand result = access->result;
    if (result.width == 1) {
        assign(writer, value_text(writer, result), memory_text(writer, access, 0, 1));
        return;
    }
    /* Hardware may care that the low byte is read first. */
    gboolean high_reads_low = address_reads(writer, access, byte_of(result, 0));
    assign_halves(writer, result, memory_text(writer, access, 0, 1),
                  memory_text(writer, access, 1, 1), high_reads_low,
                  access->is_volatile || address_reads(writer, access, byte_of(result, 1)));
}

static void transfer(Writer *writer, Operand operand, int offset, gboolean passes)
{
    for (int i = 0; i < operand.width; i++) {
        const char *slot = home_text(writer, in_scratch(offset + i), 1);
        const char *own = value_text(writer, byte_of(operand, i));
        assign(writer, passes ? slot : own, passes ? own : slot);
    }
}

static void operate(Writer *writer, Operation operation, Operand result, Operand a, Operand b)
{
    gboolean shifts = operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT;
    if (!shifts && operation != OP_SUBTRACT && overlaps(writer, result, b) &&
        !overlaps(writer, result, a)) {
        operate(writer, operation, result, b, a);
        return;
    }
    const char *target = value_text(writer, result);
    gboolean in_place = overlaps(writer, result, a);
    if (operand_is(b, operation == OP_AND ? 0xFF : 0) && (result.width == 1 || operation != OP_AND))
        copy(writer, result, a);
    else if (in_place && operation == OP_ADD && operand_is(b, 1))
        statement(writer, "++%s", target);
    else if (in_place && operation == OP_ADD && operand_is(b, result.width == 1 ? 0xFF : 0xFFFF))
        statement(writer, "--%s", target);
    else if (in_place && result.width == 2 && !shifts)
        statement(writer, "%s %s= %s", target, operator_text(operation), value_text(writer, b));
    else
        statement(writer, "%s = %s %s %s", target, value_text(writer, a), operator_text(operation),
                  value_text(writer, b));
}

static void write_instruction(Writer *writer, const Instruction *instruction)
{
    Operand result = instruction->result, a = instruction->a, b = instruction->b;
    switch (instruction->operation) {
    case OP_COPY:
        copy(writer, result, a);
        break;
    case OP_JOIN:
        write_join(writer, instruction);
        break;
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        for (int i = 0; i < result.width; i++)
            operate(writer, instruction->operation, byte_of(result, i), byte_of(a, i),
                    byte_of(b, i));
        break;
    case OP_SIGN:
        statement(writer, "if (%s < 128) %s = 0; else %s = 255", value_text(writer, a),
                  value_text(writer, result), value_text(writer, result));
        break;
    case OP_LOAD:
        load(writer, instruction);
        break;
    case OP_STORE:
        for (int i = 0; i < instruction->c.width; i++)
            statement(writer, "%s = %s", memory_text(writer, instruction, i, 1),
                      value_text(writer, byte_of(instruction->c, i)));
        break;
    case OP_PARAMETER:
    case OP_RECEIVE:
        transfer(writer, result, instruction->offset, FALSE);
        break;
    case OP_PASS:
        transfer(writer, a, instruction->offset, TRUE);
        break;
    case OP_CALL:
        if (a.kind != OPERAND_SYMBOL || a.symbol->defined) {
            transfer(writer, b, 0, TRUE);
            b = NO_OPERAND;
        }
        write_call(writer, instruction, b);
        break;
    default:
        operate(writer, instruction->operation, result, a, b);
    }
}

const Dialect CC65_DIALECT = {home_text, value_text, write_instruction, FALSE};
