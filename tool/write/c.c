#include "tool/support/report.h"
#include "tool/write/writer.h"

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
        gboolean inverts =
            block->yes->index == block->index + 1 ||
            (block->no->index != block->index + 1 && block->no->index < block->yes->index);
        const char *relation =
            block->exit == EXIT_IF_EQUAL ? (inverts ? "!=" : "==") : (inverts ? ">=" : "<");
        /* SDCC would compare two words for equality in HL. */
        int by_bytes = writer->dialect->has_registers && block->exit == EXIT_IF_EQUAL &&
                       block->a.width == 2 && !operand_is(block->b, 0);
        if (by_bytes)
            statement(writer, "if (%s != %s) goto L%u", value_text(writer, byte_of(block->a, 0)),
                      value_text(writer, byte_of(block->b, 0)), block->no->index);
        const char *a = value_text(writer, by_bytes ? byte_of(block->a, 1) : block->a);
        const char *b = value_text(writer, by_bytes ? byte_of(block->b, 1) : block->b);
        statement(writer, "if (%s %s %s) goto L%u", a, relation, b,
                  (inverts ? block->no : block->yes)->index);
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
        for (guint j = 0; j < block->instructions->len; j++) {
            const Instruction *instruction = block_instruction(block, j);
            gboolean accesses =
                instruction->operation == OP_LOAD || instruction->operation == OP_STORE;
            if (!accesses || !is_in_place(writer, instruction))
                writer->dialect->instruction(writer, instruction);
        }
        write_exit(writer, block);
    }
    for (guint i = starts->len; i-- > 0;)
        if (strstr(writer->body->str, text(writer, "goto L%u;", i)))
            g_string_insert(writer->body, (gssize)g_array_index(starts, gsize, i),
                            text(writer, "L%u:\n", i));
}

/* SDCC's variables are only numbered. There is one more, for what a statement works out first. */
static void place_variables(Writer *writer)
{
    const Code *code = writer->code;
    guint count = code->widths->len;
    if (!writer->dialect->has_registers) {
        writer->homes = find_homes(code, &writer->unit->frame_size);
        writer->homes[count] = in_scratch(SCRATCH_VARIABLES);
        return;
    }
    writer->unit->frame_size = code->local_size;
    writer->homes = g_new(Home, count + 1);
    for (guint i = 0; i <= count; i++)
        writer->homes[i] = (Home){.is_loose = TRUE, .offset = 2 * i};
}

static const char *assembly_name(char *c_name)
{
    g_autofree char *name = g_strconcat("_", c_name, NULL);
    g_free(c_name);
    return intern(name);
}

static char *paged_globals(const Function *function)
{
    GString *names = g_string_new(" ");
    for (guint i = 0; i < function->globals->len; i++)
        if (c_is_paged(function->globals->pdata[i]))
            g_string_append_printf(names, "%s ",
                                   assembly_name(c_symbol(function->globals->pdata[i])));
    return g_string_free(names, FALSE);
}

static int bytes_passed(const Code *code)
{
    int most = 0;
    for (guint i = 0; i < code->blocks->len; i++) {
        const Block *block = code_block(code, i);
        for (guint j = 0; j < block->instructions->len; j++) {
            const Instruction *instruction = block_instruction(block, j);
            if (instruction->operation == OP_PASS)
                most = MAX(most, instruction->offset + instruction->a.width);
            else if (instruction->operation == OP_CALL)
                most = MAX(most, instruction->b.width);
        }
    }
    return most;
}

CUnit *c_write(const Function *function, Cpu cpu)
{
    g_autoptr(GString) declarations =
        g_string_new("typedef unsigned char u8;\ntypedef unsigned int u16;\n");
    g_autoptr(GString) calls = g_string_new(NULL), body = g_string_new(NULL);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    const Code *code = &function->code;
    const Dialect *dialect = cpu == CPU_6502 ? &CC65_DIALECT : &SDCC_DIALECT;
    CUnit *unit = g_new0(CUnit, 1);
    Writer writer = {function, code, cpu, dialect, unit, NULL, declarations, calls, body, strings};
    place_variables(&writer);
    write_blocks(&writer);
    g_free(writer.homes);

    unit->name = assembly_name(c_symbol(&function->symbol));
    unit->frame = assembly_name(c_frame_symbol(function));
    unit->bytes_passed = bytes_passed(code);
    unit->result_width = code->result_width;
    unit->paged = paged_globals(function);
    unit->call_widths = g_strdup(calls->str);
    int width = dialect->has_registers ? (int)code->parameter_width : 0;
    unit->text = g_strdup_printf("%s\n%s %s(%s%s)\n{\n%s}\n", declarations->str,
                                 type_name((int)code->result_width), unit->name + 1,
                                 type_name(width), width ? " _first" : "", body->str);
    return unit;
}

void c_unit_free(CUnit *unit)
{
    g_free(unit->text);
    g_free(unit->paged);
    g_free(unit->call_widths);
    g_free(unit);
}
