#include "tool/write/polish.h"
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
        const char *a = writer->dialect->input(writer, block->a);
        const char *b = writer->dialect->input(writer, block->b);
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

static void place_variables(Writer *writer)
{
    const Code *code = writer->code;
    g_autofree guint8 *in_register = writer->dialect->has_registers ? choose_registers(code) : NULL;
    writer->homes = find_homes(code, in_register, &writer->unit->frame_size);
    for (guint i = 0; i < code->widths->len; i++)
        if (writer->homes[i].in_register)
            g_string_append_printf(writer->locals, "    %s _v%u;\n",
                                   type_name(code->widths->data[i]), i);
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
    g_autoptr(GString) locals = g_string_new(NULL), body = g_string_new(NULL);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    const Code *code = &function->code;
    const Dialect *dialect = cpu == CPU_6502 ? &CC65_DIALECT : &SDCC_DIALECT;
    CUnit *unit = g_new0(CUnit, 1);
    Writer writer = {function, code, cpu, dialect, unit, NULL, declarations, locals, body, strings};
    place_variables(&writer);
    write_blocks(&writer);
    g_free(writer.homes);

    g_autofree char *name = c_symbol(&function->symbol);
    int width = dialect->has_registers ? (int)code->parameter_width : 0;
    unit->text = g_strdup_printf(UNIT_HEADING "\n%s\n%s %s(%s%s)\n{\n%s%s}\n", bytes_passed(code),
                                 (int)code->result_width, declarations->str,
                                 type_name((int)code->result_width), name, type_name(width),
                                 width ? " _first" : "", locals->str, body->str);
    return unit;
}

void c_unit_free(CUnit *unit)
{
    g_free(unit->text);
    g_free(unit);
}
