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
        write_copy(writer, result, a);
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
        write_copy(writer, result, a);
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
        write_load(writer, instruction);
        break;
    case OP_STORE:
        write_store(writer, instruction);
        break;
    case OP_PARAMETER:
    case OP_RECEIVE:
        write_transfer(writer, result, instruction->offset, FALSE);
        break;
    case OP_PASS:
        write_transfer(writer, a, instruction->offset, TRUE);
        break;
    case OP_CALL:
        if (a.kind != OPERAND_SYMBOL || a.symbol->defined) {
            write_transfer(writer, b, 0, TRUE);
            b = NO_OPERAND;
        }
        write_call(writer, instruction, b);
        break;
    default:
        operate(writer, instruction->operation, result, a, b);
    }
}

const Dialect CC65_DIALECT = {home_text, write_instruction, FALSE};
