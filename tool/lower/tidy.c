#include "tool/lower/tidy.h"

#include "tool/lower/live.h"

static Block *past_empty_blocks(const Code *code, Block *block)
{
    /* An empty loop has no end. */
    for (guint i = 0;
         block && block->exit == EXIT_JUMP && !block->instructions->len && i < code->blocks->len;
         i++)
        block = block->yes;
    return block;
}

static void count_entries(Block *block, guint *entries)
{
    for (; block && entries[block->index]++ == 0; block = block->yes)
        count_entries(block->no, entries);
}

static void absorb_followers(Block *block, guint *entries)
{
    while (block->exit == EXIT_JUMP && block->yes != block && entries[block->yes->index] == 1) {
        Block *next = block->yes;
        entries[next->index] = 0;
        g_array_append_vals(block->instructions, next->instructions->data, next->instructions->len);
        *block = (Block){block->index, block->instructions, next->exit, next->a,
                         next->b,      next->yes,           next->no};
    }
}

static gboolean straighten(Code *code)
{
    gboolean changed = FALSE;
    guint count = code->blocks->len;
    for (guint i = count; i-- > 0;) {
        Block *block = code_block(code, i);
        block->yes = past_empty_blocks(code, block->yes);
        block->no = past_empty_blocks(code, block->no);
        if (block->no && block->yes == block->no) {
            *block = (Block){i, block->instructions, EXIT_JUMP, .yes = block->yes};
            changed = TRUE;
        }
    }
    g_autofree guint *entries = g_new0(guint, count);
    count_entries(code_block(code, 0), entries);
    for (guint i = 0; i < count; i++)
        if (entries[i])
            absorb_followers(code_block(code, i), entries);
    for (guint i = count; i-- > 0;)
        if (!entries[i])
            g_ptr_array_remove_index(code->blocks, i);
    for (guint i = 0; i < code->blocks->len; i++)
        code_block(code, i)->index = i;
    return changed || code->blocks->len != count;
}

typedef struct {
    const Code *code;
    int *numbers; /* for each variable, its new number plus 1 */
    GByteArray *widths;
} Numbering;

static void renumber_operand(Operand *operand, gpointer context)
{
    Numbering *numbering = context;
    if (operand->kind != OPERAND_VARIABLE)
        return;
    if (!numbering->numbers[operand->number]) {
        g_byte_array_append(numbering->widths, &numbering->code->widths->data[operand->number], 1);
        numbering->numbers[operand->number] = (int)numbering->widths->len;
    }
    operand->number = numbering->numbers[operand->number] - 1;
}

static void renumber(Code *code)
{
    g_autofree int *numbers = g_new0(int, code->widths->len + 1);
    Numbering numbering = {code, numbers, g_byte_array_new()};
    code_visit_operands(code, renumber_operand, &numbering);
    g_byte_array_unref(code->widths);
    code->widths = numbering.widths;
}

static int merged_into(const int *leaders, int variable)
{
    while (leaders[variable] != variable)
        variable = leaders[variable];
    return variable;
}

static void rename_operand(Operand *operand, gpointer leaders)
{
    if (operand->kind == OPERAND_VARIABLE)
        operand->number = merged_into(leaders, operand->number);
}

static void merge_copies(const Block *block, Clashes *clashes, int *leaders)
{
    for (guint i = 0; i < block->instructions->len; i++) {
        const Instruction *copy = block_instruction(block, i);
        if (copy->operation != OP_COPY || copy->a.kind != OPERAND_VARIABLE ||
            copy->a.part != BYTE_BOTH)
            continue;
        int kept = merged_into(leaders, copy->a.number),
            gone = merged_into(leaders, copy->result.number);
        if (kept == gone || clashes_between(clashes, kept, gone))
            continue;
        leaders[gone] = kept;
        for (guint other = 0; other < clashes->count; other++)
            if (clashes_between(clashes, gone, other))
                clashes_add(clashes, kept, other);
    }
}

/* The copies that run most often are the first to go. */
static void coalesce(Code *code)
{
    g_autoptr(Clashes) clashes = clashes_new(code);
    g_autofree guint *weights = block_weights(code);
    g_autofree int *leaders = g_new(int, code->widths->len + 1);
    for (guint i = 0; i < code->widths->len; i++)
        leaders[i] = (int)i;
    for (guint weight = HEAVIEST; weight; weight /= LOOP_WEIGHT)
        for (guint i = code->blocks->len; i-- > 0;)
            if (weights[i] == weight)
                merge_copies(code_block(code, i), clashes, leaders);
    code_visit_operands(code, rename_operand, leaders);
}

static void sweep(Code *code)
{
    for (gboolean changed = TRUE; changed;) {
        changed = straighten(code);
        changed |= remove_unwanted(code);
    }
    renumber(code);
}

void tidy(Code *code)
{
    sweep(code);
    combine(code);
    schedule(code);
    combine(code);
    sweep(code);
    coalesce(code);
    sweep(code);
}
