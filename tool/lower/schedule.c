/* Moves each computation down to where its result is first wanted. That leaves fewer values live at
 * once, lets a counter be stepped in place, and takes work out of the ways that do not need it. */
#include "tool/lower/program.h"
#include "tool/lower/tidy.h"

typedef struct {
    guint assignments;
    const Block *reader; /* the one block that reads it */
    gboolean is_read_widely;
    Operand same; /* what it is a copy of */
} Usage;

static void note_read(Usage *usages, Operand operand, const Block *block)
{
    if (operand.kind != OPERAND_VARIABLE)
        return;
    Usage *usage = &usages[operand.number];
    usage->is_read_widely |= usage->reader && usage->reader != block;
    usage->reader = block;
}

static Usage *survey(const Code *code)
{
    Usage *usages = g_new0(Usage, code->widths->len + 1);
    for (guint i = 0; i < code->blocks->len; i++) {
        const Block *block = code_block(code, i);
        for (guint j = 0; j < block->instructions->len; j++) {
            const Instruction *instruction = block_instruction(block, j);
            if (instruction->result.kind)
                usages[instruction->result.number].assignments++;
            note_read(usages, instruction->a, block);
            note_read(usages, instruction->b, block);
            note_read(usages, instruction->c, block);
        }
        note_read(usages, block->a, block);
        note_read(usages, block->b, block);
    }
    return usages;
}

static gboolean is_steady(const Usage *usages, Operand operand)
{
    return operand.kind != OPERAND_VARIABLE || usages[operand.number].assignments == 1;
}

static gboolean same_variable(Operand a, Operand b)
{
    return a.kind == OPERAND_VARIABLE && b.kind == OPERAND_VARIABLE && a.number == b.number;
}

static gboolean reads(const Instruction *instruction, Operand variable)
{
    return same_variable(instruction->a, variable) || same_variable(instruction->b, variable) ||
           same_variable(instruction->c, variable);
}

static gboolean is_part_of_a_call(const Instruction *instruction)
{
    return instruction->operation >= OP_PARAMETER;
}

static gboolean may_pass(const Instruction *moved, const Instruction *other)
{
    if (is_part_of_a_call(other) || reads(other, moved->result) || reads(moved, other->result))
        return FALSE;
    if (other->operation != OP_STORE && !other->is_volatile)
        return TRUE;
    if (moved->operation == OP_LOAD)
        return !other->is_volatile && moved->a.kind == OPERAND_SYMBOL &&
               other->a.kind == OPERAND_SYMBOL &&
               (moved->a.symbol != other->a.symbol
                    ? moved->a.symbol->defined || other->a.symbol->defined
                    : operand_equal(moved->b, other->b) &&
                          ABS(moved->a.number - other->a.number) >= 2);
    /* Its operands might not be able to follow it, and two would then be live in place of one. */
    return moved->a.kind != OPERAND_VARIABLE || moved->b.kind != OPERAND_VARIABLE;
}

/* Whether `target` can be reached only through `block`, by way of blocks that do nothing. */
static gboolean leads_only_to(const Block *block, const Block *target, const Block *const *sources)
{
    const Block *source = sources[target->index];
    while (source && source != block && !source->instructions->len)
        source = sources[source->index];
    return source == block && target != block;
}

static void sink(Block *block, guint index, Usage *usages, const Block *const *sources)
{
    Instruction moved = *block_instruction(block, index);
    if (!moved.result.kind || moved.is_volatile || is_part_of_a_call(&moved) ||
        !is_steady(usages, moved.result))
        return;
    guint end = index + 1;
    while (end < block->instructions->len && may_pass(&moved, block_instruction(block, end)))
        end++;
    const Usage *usage = &usages[moved.result.number];
    if (end < block->instructions->len || usage->is_read_widely || !usage->reader ||
        !leads_only_to(block, usage->reader, sources)) {
        g_array_insert_val(block->instructions, end, moved);
        g_array_remove_index(block->instructions, index);
        return;
    }
    g_array_remove_index(block->instructions, index);
    g_array_prepend_val(usage->reader->instructions, moved);
}

/* For each block, the only one that leads to it, or NULL. */
static const Block **only_sources(const Code *code)
{
    const Block **sources = g_new0(const Block *, code->blocks->len);
    g_autofree guint *counts = g_new0(guint, code->blocks->len);
    for (guint i = 0; i < code->blocks->len; i++) {
        const Block *block = code_block(code, i), *targets[] = {block->yes, block->no};
        for (int j = 0; j < 2 && targets[j]; j++)
            sources[targets[j]->index] = counts[targets[j]->index]++ ? NULL : block;
    }
    return sources;
}

void schedule(Code *code)
{
    g_autofree const Block **sources = only_sources(code);
    g_autofree Usage *usages = survey(code);
    for (guint i = 0; i < code->blocks->len; i++) {
        Block *block = code_block(code, i);
        for (guint j = block->instructions->len; j-- > 0;) {
            guint count = block->instructions->len;
            sink(block, j, usages, sources);
            if (block->instructions->len != count) {
                g_free(usages);
                usages = survey(code);
            }
        }
    }
}

static gboolean is_next_byte(const Instruction *low, const Instruction *high)
{
    if (!operand_equal(low->b, high->b) || low->is_volatile || high->is_volatile)
        return FALSE;
    if (low->a.kind != OPERAND_VARIABLE)
        return operand_equal(operand_plus(low->a, 1), high->a);
    return operand_equal(low->a, high->a) && high->offset == low->offset + 1 && !low->b.kind &&
           high->offset <= FURTHEST_OFFSET;
}

static void pair_stores(const Block *block, guint index)
{
    Instruction *low = block_instruction(block, index), *high = low + 1;
    if (index + 1 == block->instructions->len || high->operation != OP_STORE ||
        !is_next_byte(low, high) || low->c.width != 1 || high->c.width != 1)
        return;
    if (low->c.kind == OPERAND_CONSTANT && high->c.kind == OPERAND_CONSTANT)
        low->c = operand_constant(2, low->c.number | high->c.number << 8);
    else if (low->c.part == BYTE_LOW && operand_equal(operand_part(low->c, BYTE_HIGH), high->c))
        low->c = (Operand){low->c.kind, BYTE_BOTH, 2, low->c.number, low->c.symbol};
    else
        return;
    g_array_remove_index(block->instructions, index + 1);
}

static void use_original(Operand *operand, gpointer context)
{
    const Usage *usages = context;
    while (operand->kind == OPERAND_VARIABLE && usages[operand->number].same.kind) {
        Operand same = usages[operand->number].same;
        *operand = operand->part == BYTE_BOTH ? same : operand_part(same, operand->part);
    }
}

/* A copy of a variable that is assigned only once needs no variable of its own. */
static gboolean forward_copy(const Instruction *copy, Usage *usages)
{
    if (copy->a.kind != OPERAND_VARIABLE || !is_steady(usages, copy->a) ||
        !is_steady(usages, copy->result))
        return FALSE;
    if (!same_variable(copy->result, copy->a))
        usages[copy->result.number].same = copy->a;
    return TRUE;
}

void combine(Code *code)
{
    g_autofree Usage *usages = survey(code);
    for (guint i = 0; i < code->blocks->len; i++) {
        const Block *block = code_block(code, i);
        for (guint j = 0; j < block->instructions->len; j++) {
            const Instruction *instruction = block_instruction(block, j);
            if (instruction->operation == OP_STORE)
                pair_stores(block, j);
        }
        for (guint j = block->instructions->len; j-- > 0;)
            if (block_instruction(block, j)->operation == OP_COPY &&
                forward_copy(block_instruction(block, j), usages))
                g_array_remove_index(block->instructions, j);
    }
    code_visit_operands(code, use_original, usages);
}
