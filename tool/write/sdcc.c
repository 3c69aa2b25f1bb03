/* Statements for SDCC. No type is signed, since it merges casts to and from such types wrongly.
 * All memory is volatile, since its names overlap in ways that SDCC cannot know of. */
#include "tool/write/polish.h"
#include "tool/write/writer.h"

static const char *scalar_text(Writer *writer, const char *symbol, guint offset, int width)
{
    const char *name = text(writer, SCALAR_NAME, symbol, width == 2 ? "word" : "byte", offset);
    declare(writer, text(writer, "extern volatile %s %s;", type_name(width), name));
    return name;
}

static const char *home_text(Writer *writer, Home home, int width)
{
    return scalar_text(writer, area_name(writer, home, width), home.offset, width);
}

static const char *temporary(Writer *writer, int width, const char *value)
{
    const char *name = text(writer, "_t%zu", writer->locals->len);
    g_string_append_printf(writer->locals, "    %s %s;\n", type_name(width), name);
    assign(writer, name, value);
    return name;
}

static gboolean is_in_memory(const Writer *writer, Operand operand)
{
    return operand.kind == OPERAND_VARIABLE && !writer->homes[operand.number].in_register;
}

/* SDCC works on a word in memory a byte at a time, which is slower than fetching it. */
static const char *input_text(Writer *writer, Operand operand)
{
    const char *value = value_text(writer, operand);
    return operand.width == 2 && is_in_memory(writer, operand) ? temporary(writer, 2, value)
                                                               : value;
}

/* SDCC can confuse two literal addresses that share a high byte, but not two named ones. */
static const char *register_text(Writer *writer, int address, int width)
{
    const char *name = text(writer, "_%s_at_%04X", type_name(width), address);
    declare(writer,
            text(writer, "static volatile %s __at(0x%04X) %s;", type_name(width), address, name));
    return name;
}

static const char *access_text(Writer *writer, const Instruction *access, int width)
{
    Operand base = access->a;
    if (base.kind == OPERAND_CONSTANT && !access->b.kind)
        return register_text(writer, base.number, width);
    if (base.kind == OPERAND_VARIABLE || access->b.kind || base.number < 0 ||
        (base.kind == OPERAND_SYMBOL && base.symbol->is_function))
        return memory_text(writer, access, 0, width);
    if (base.kind == OPERAND_LOCAL)
        return home_text(writer, (Home){.in_frame = TRUE, .offset = base.number}, width);
    g_autofree char *name = c_symbol(base.symbol);
    return scalar_text(writer, name, base.number, width);
}

static void give(Writer *writer, Operand result, const char *expression)
{
    if (result.width == 2 && is_in_memory(writer, result))
        expression = temporary(writer, 2, expression);
    assign(writer, value_text(writer, result), expression);
}

/* A bit at a time: for more, SDCC makes a loop, which can push without popping. */
static void shift_word(Writer *writer, const Instruction *shift)
{
    const char *value = input_text(writer, shift->a);
    for (int i = 0; i < shift->b.number; i++)
        value =
            temporary(writer, 2, text(writer, "%s %s 1", value, operator_text(shift->operation)));
    assign(writer, value_text(writer, shift->result), value);
}

/* SDCC stores a shifted byte through HL even when HL is in use. It stores the result of
 * an `and` properly. */
static void shift_byte(Writer *writer, const Instruction *shift)
{
    int bits = shift->b.number;
    const char *shifted = text(writer, "%s %s %d", value_text(writer, shift->a),
                               operator_text(shift->operation), bits);
    statement(writer, "%s = %s & %d", value_text(writer, shift->result),
              temporary(writer, 1, shifted),
              shift->operation == OP_SHIFT_LEFT ? 0xFF << bits & 0xFF : 0xFF >> bits);
}

static void join(Writer *writer, const Instruction *instruction)
{
    Operand result = instruction->result;
    if (is_in_memory(writer, result))
        write_join(writer, instruction);
    else if (operand_is(instruction->b, 0))
        assign(writer, value_text(writer, result), value_text(writer, instruction->a));
    else
        statement(writer, "%s = (u16)%s << 8", value_text(writer, result),
                  value_text(writer, instruction->b));
}

static void operate(Writer *writer, const Instruction *instruction)
{
    Operation operation = instruction->operation;
    gboolean is_shift = operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT;
    if (is_shift && instruction->result.width == 2) {
        shift_word(writer, instruction);
        return;
    }
    if (is_shift) {
        shift_byte(writer, instruction);
        return;
    }
    const char *a = input_text(writer, instruction->a), *b = input_text(writer, instruction->b);
    give(writer, instruction->result, text(writer, "%s %s %s", a, operator_text(operation), b));
}

static void write_instruction(Writer *writer, const Instruction *instruction)
{
    Operand result = instruction->result, a = instruction->a;
    const char *source;
    switch (instruction->operation) {
    case OP_PARAMETER:
        assign(writer, value_text(writer, result), "_first");
        break;
    case OP_RECEIVE:
        assign(writer, value_text(writer, result),
               home_text(writer, in_scratch(instruction->offset), result.width));
        break;
    case OP_PASS:
        assign(writer, home_text(writer, in_scratch(instruction->offset), a.width),
               value_text(writer, a));
        break;
    case OP_CALL:
        write_call(writer, instruction, instruction->b);
        break;
    case OP_LOAD:
        give(writer, result, access_text(writer, instruction, result.width));
        break;
    case OP_STORE:
        source = value_text(writer, instruction->c);
        assign(writer, access_text(writer, instruction, instruction->c.width), source);
        break;
    case OP_COPY:
        assign(writer, value_text(writer, result), value_text(writer, a));
        break;
    case OP_SIGN:
        give(writer, result, text(writer, "-(u8)(%s >> 7)", value_text(writer, a)));
        break;
    case OP_JOIN:
        join(writer, instruction);
        break;
    default:
        operate(writer, instruction);
    }
}

const Dialect SDCC_DIALECT = {home_text, input_text, write_instruction, TRUE};
