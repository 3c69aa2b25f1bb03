#include "tool/write/writer.h"

const char *text(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *formatted = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(writer->strings, formatted);
}

void statement(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append(writer->body, "    ");
    g_string_append_vprintf(writer->body, format, arguments);
    g_string_append(writer->body, ";\n");
    va_end(arguments);
}

void declare(Writer *writer, const char *line)
{
    if (!strstr(writer->declarations->str, line))
        g_string_append_printf(writer->declarations, "%s\n", line);
}

const char *type_name(int width)
{
    return width == 2 ? "u16" : width == 1 ? "u8" : "void";
}

const char *operator_text(Operation operation)
{
    static const char *const OPERATORS[] = {
        [OP_ADD] = "+", [OP_SUBTRACT] = "-",    [OP_AND] = "&",         [OP_OR] = "|",
        [OP_XOR] = "^", [OP_SHIFT_LEFT] = "<<", [OP_SHIFT_RIGHT] = ">>"};
    return OPERATORS[operation];
}

/* Declares `name`, which it takes, as an array of bytes. */
static const char *bytes_named(Writer *writer, char *name, int offset)
{
    g_autofree char *owned = name;
    declare(writer, text(writer, "extern u8 %s[];", name));
    if (offset == 0)
        return text(writer, "%s", name);
    return text(writer, "(%s %c %d)", name, offset < 0 ? '-' : '+', ABS(offset));
}

static void declare_function(Writer *writer, const char *name, int result_width, int parameter_width)
{
    if (!strstr(writer->declarations->str, text(writer, " %s(", name)))
        declare(writer, text(writer, "%s %s(%s);", type_name(result_width), name, type_name(parameter_width)));
}

const char *pointer_text(Writer *writer, Operand address)
{
    if (address.kind == OPERAND_CONSTANT)
        return text(writer, "((u8 *)0x%04XU)", address.number);
    if (address.kind == OPERAND_LOCAL)
        return bytes_named(writer, c_frame_symbol(writer->function), address.number);
    const Symbol *symbol = address.symbol;
    if (symbol->is_function && !symbol->defined) {
        /* It has one name for calls and for its address, so it must have one type. */
        const Code *code = &((const Function *)symbol)->code;
        declare_function(writer, symbol->name, (int)code->result_width, (int)code->parameter_width);
        return text(writer, "((u8 *)(u16)%s + %d)", symbol->name, address.number);
    }
    if (symbol->is_function)
        return bytes_named(writer, c_pointer_symbol((const Function *)symbol), address.number);
    const char *pointer = bytes_named(writer, c_symbol(symbol), address.number);
    if (writer->cpu == CPU_6502 && g_strcmp0(((const Global *)symbol)->section, "fast") == 0) {
        g_autofree char *name = c_symbol(symbol);
        declare(writer, text(writer, "#pragma zpsym(\"%s\")", name));
    }
    return pointer;
}

const char *home_text(Writer *writer, Home home, int width)
{
    char *name = home.in_frame ? c_frame_symbol(writer->function) : g_strdup(C_SCRATCH);
    const char *pointer = bytes_named(writer, name, (int)home.offset);
    guint *size = home.in_frame ? &writer->unit->frame_size : &writer->unit->scratch_size;
    *size = MAX(*size, home.offset + width);
    if (!home.in_frame && writer->cpu == CPU_6502)
        declare(writer, "#pragma zpsym(\"" C_SCRATCH "\")");
    return text(writer, "(*(%s *)%s)", type_name(width), pointer);
}

const char *value_text(Writer *writer, Operand operand)
{
    if (operand.kind == OPERAND_CONSTANT)
        return text(writer, operand.width == 2 ? "%dU" : "%d", operand.number);
    if (operand.kind == OPERAND_VARIABLE)
        return writer->dialect->variable(writer, operand);
    const char *word = text(writer, "(u16)%s", pointer_text(writer, operand));
    if (operand.part == BYTE_BOTH)
        return word;
    return text(writer, operand.part == BYTE_LOW ? "(u8)%s" : "(u8)(%s >> 8)", word);
}

const char *memory_text(Writer *writer, const Instruction *access, int start, int width)
{
    const char *qualifier = access->is_volatile ? "volatile " : "";
    const char *base = access->a.kind == OPERAND_VARIABLE
                           ? text(writer, "(u8 *)%s", value_text(writer, access->a))
                           : pointer_text(writer, operand_plus(access->a, start));
    int offset = access->a.kind == OPERAND_VARIABLE ? (guint16)(access->offset + start) : 0;
    const char *index = access->b.kind ? value_text(writer, access->b) : NULL;
    if (offset)
        index = index ? text(writer, "%s + %dU", index, offset) : text(writer, "%dU", offset);
    if (!index)
        return text(writer, "*(%s%s *)%s", qualifier, type_name(width), base);
    if (width == 1)
        return text(writer, "((%su8 *)%s)[%s]", qualifier, base, index);
    return text(writer, "*(%su16 *)(%s + (%s))", qualifier, base, index);
}

void write_call(Writer *writer, const Instruction *call, Operand argument)
{
    const char *callee;
    if (call->a.kind == OPERAND_SYMBOL && call->a.symbol->is_function) {
        g_autofree char *name = c_call_symbol((const Function *)call->a.symbol);
        declare_function(writer, name, call->result.width, argument.width);
        callee = text(writer, "%s", name);
    } else {
        callee = text(writer, "((%s (*)(%s))%s)", type_name(call->result.width),
                      type_name(argument.width), value_text(writer, call->a));
    }
    const char *given = argument.kind ? value_text(writer, argument) : "";
    if (call->result.kind)
        statement(writer, "%s = %s(%s)", value_text(writer, call->result), callee, given);
    else
        statement(writer, "%s(%s)", callee, given);
}

static void write_exit(Writer *writer, const Block *block)
{
    if (block->exit == EXIT_RETURN) {
        statement(writer, "return%s%s", block->a.kind ? " " : "",
                  block->a.kind ? value_text(writer, block->a) : "");
        return;
    }
    const Block *last = block->yes;
    if (block->exit != EXIT_JUMP) {
        /* The test goes to whichever block does not come next, or else to the earlier. */
        gboolean inverts = block->yes->index == block->index + 1 ||
                           (block->no->index != block->index + 1 && block->no->index < block->yes->index);
        const char *relation = block->exit == EXIT_IF_EQUAL ? (inverts ? "!=" : "==") : (inverts ? ">=" : "<");
        statement(writer, "if (%s %s %s) goto L%u", value_text(writer, block->a), relation,
                  value_text(writer, block->b), (inverts ? block->no : block->yes)->index);
        last = inverts ? block->yes : block->no;
    }
    if (last->index != block->index + 1)
        statement(writer, "goto L%u", last->index);
}

static void write_blocks(Writer *writer)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(gsize));
    for (guint i = 0; i < writer->code->blocks->len; i++) {
        const Block *block = code_block(writer->code, i);
        g_array_append_val(starts, writer->body->len);
        for (guint j = 0; j < block->instructions->len; j++)
            writer->dialect->instruction(writer, block_instruction(block, j));
        write_exit(writer, block);
    }
    for (guint i = starts->len; i-- > 0;)
        if (strstr(writer->body->str, text(writer, "goto L%u;", i)))
            g_string_insert(writer->body, (gssize)g_array_index(starts, gsize, i), text(writer, "L%u:\n", i));
}

CUnit *c_write(const Function *function, Cpu cpu)
{
    g_autoptr(GString) declarations = g_string_new("typedef unsigned char u8;\ntypedef unsigned int u16;\n");
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    const Code *code = &function->code;
    CUnit *unit = g_new0(CUnit, 1);
    unit->frame_size = code->local_size;
    Writer writer = {function, code, cpu,          cpu == CPU_6502 ? &CC65_DIALECT : &SDCC_DIALECT,
                     unit,     NULL, declarations, body,
                     strings};
    writer.dialect->begin(&writer);
    write_blocks(&writer);
    g_free(writer.homes);

    g_autofree char *name = c_symbol(&function->symbol);
    int width = writer.dialect->takes_parameter ? (int)code->parameter_width : 0;
    unit->text = g_strdup_printf("%s\n%s %s(%s%s)\n{\n%s}\n", declarations->str,
                                 type_name((int)code->result_width), name, type_name(width),
                                 width ? " _first" : "", body->str);
    return unit;
}

void c_unit_free(CUnit *unit)
{
    g_free(unit->text);
    g_free(unit);
}

const char *const *c_compiler_flags(Cpu cpu)
{
    static const char *const FLAGS[][8] = {
        [CPU_6502] = {"-t", "none", "-Oi"},
        [CPU_SM83] = {"-msm83", "--std-c11", "--less-pedantic", "--max-allocs-per-node", "1000"},
        [CPU_Z80] = {"-mz80", "--std-c11", "--less-pedantic", "--max-allocs-per-node", "1000"},
    };
    return FLAGS[cpu];
}
