/* Statements for SDCC, which keeps automatic variables in registers where it can. No type is signed,
 * since SDCC merges casts to and from such types wrongly. */
#include "tool/write/writer.h"

static const char *variable_text(Writer *writer, Operand variable)
{
    const char *form = variable.part == BYTE_LOW ? "(u8)" : variable.part == BYTE_HIGH ? "(u8)(" : "";
    return text(writer, "%s_%c%d%s", form, writer->code->widths->data[variable.number] == 2 ? 'w' : 'b',
                variable.number, variable.part == BYTE_HIGH ? " >> 8)" : "");
}

static void begin(Writer *writer)
{
    for (guint i = 0; i < writer->code->widths->len; i++) {
        int width = writer->code->widths->data[i];
        Operand variable = {OPERAND_VARIABLE, BYTE_BOTH, width, (int)i, NULL};
        statement(writer, "%s %s", type_name(width), variable_text(writer, variable));
    }
}

/* SDCC can confuse two literal addresses that share a high byte, but not two named ones. */
static const char *access_text(Writer *writer, const Instruction *access, int width)
{
    if (access->a.kind != OPERAND_CONSTANT || access->b.kind)
        return memory_text(writer, access, 0, width);
    int address = access->a.number;
    const char *name = text(writer, "_%s_at_%04X", type_name(width), address);
    if (writer->cpu == CPU_SM83 && width == 1 && address >= 0xFF00)
        declare(writer, text(writer, "static volatile __sfr __at(0x%02X) %s;", address & 0xFF, name));
    else
        declare(writer, text(writer, "static volatile %s __at(0x%04X) %s;", type_name(width), address, name));
    return name;
}

static const char *expression_text(Writer *writer, const Instruction *instruction)
{
    int width = instruction->result.width;
    switch (instruction->operation) {
    case OP_PARAMETER:
        return "_first";
    case OP_RECEIVE:
        return home_text(writer, (Home){FALSE, instruction->offset}, width);
    case OP_LOAD:
        return access_text(writer, instruction, width);
    case OP_COPY:
        return value_text(writer, instruction->a);
    case OP_SIGN:
        return text(writer, "-(u8)(%s >> 7)", value_text(writer, instruction->a));
    case OP_JOIN:
        if (operand_is(instruction->b, 0))
            return value_text(writer, instruction->a);
        return text(writer, "(u16)%s << 8 | %s", value_text(writer, instruction->b),
                    value_text(writer, instruction->a));
    default:
        return text(writer, "%s %s %s", value_text(writer, instruction->a),
                    operator_text(instruction->operation), value_text(writer, instruction->b));
    }
}

static void write_instruction(Writer *writer, const Instruction *instruction)
{
    if (instruction->operation == OP_CALL)
        write_call(writer, instruction, instruction->b);
    else if (instruction->operation == OP_STORE)
        statement(writer, "%s = %s", access_text(writer, instruction, instruction->c.width),
                  value_text(writer, instruction->c));
    else if (instruction->operation == OP_PASS)
        statement(writer, "%s = %s", home_text(writer, (Home){FALSE, instruction->offset}, instruction->a.width),
                  value_text(writer, instruction->a));
    else
        statement(writer, "%s = %s", value_text(writer, instruction->result), expression_text(writer, instruction));
}

const Dialect SDCC_DIALECT = {variable_text, begin, write_instruction, TRUE};
