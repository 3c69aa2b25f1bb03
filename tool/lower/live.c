#include "tool/lower/live.h"

static void mark(guint8 *live, Operand operand, gboolean is_live)
{
    if (operand.kind == OPERAND_VARIABLE)
        live[operand.number] = is_live;
}

/* Leaves in `live` what is live on entry to the block. `entries` has that for every block. */
static void walk_block(const Block *block, const guint8 *entries, guint8 *live, gsize count,
                       LiveVisitor visit, gpointer context)
{
    for (gsize i = 0; i < count; i++)
        live[i] = (block->yes && entries[block->yes->index * count + i]) ||
                  (block->no && entries[block->no->index * count + i]);
    mark(live, block->a, TRUE);
    mark(live, block->b, TRUE);
    for (guint i = block->instructions->len; i-- > 0;) {
        const Instruction *instruction = block_instruction(block, i);
        if (visit)
            visit(instruction, live, context);
        mark(live, instruction->result, FALSE);
        mark(live, instruction->a, TRUE);
        mark(live, instruction->b, TRUE);
        mark(live, instruction->c, TRUE);
    }
}

void live_walk(const Code *code, LiveVisitor visit, gpointer context)
{
    gsize count = code->widths->len;
    g_autofree guint8 *entries = g_malloc0(count * code->blocks->len + 1);
    g_autofree guint8 *live = g_malloc0(count + 1);
    for (gboolean changed = TRUE; changed;) {
        changed = FALSE;
        for (guint i = code->blocks->len; i-- > 0;) {
            walk_block(code_block(code, i), entries, live, count, NULL, NULL);
            changed |= memcmp(entries + i * count, live, count) != 0;
            memcpy(entries + i * count, live, count);
        }
    }
    for (guint i = 0; i < code->blocks->len; i++)
        walk_block(code_block(code, i), entries, live, count, visit, context);
}

gboolean clashes_between(const Clashes *clashes, guint a, guint b)
{
    return clashes->pairs[(gsize)a * clashes->count + b];
}

void clashes_add(Clashes *clashes, guint a, guint b)
{
    clashes->pairs[(gsize)a * clashes->count + b] = a != b;
    clashes->pairs[(gsize)b * clashes->count + a] = a != b;
}

static void note_clashes(const Instruction *instruction, const guint8 *live, gpointer context)
{
    Clashes *clashes = context;
    Operand source = instruction->a;
    gboolean copies = instruction->operation == OP_COPY && source.kind == OPERAND_VARIABLE &&
                      source.part == BYTE_BOTH;
    for (guint i = 0; instruction->result.kind && i < clashes->count; i++)
        if (live[i] && !(copies && (int)i == source.number))
            clashes_add(clashes, instruction->result.number, i);
}

Clashes *clashes_new(const Code *code)
{
    Clashes *clashes = g_new(Clashes, 1);
    clashes->count = code->widths->len;
    clashes->pairs = g_malloc0((gsize)clashes->count * clashes->count + 1);
    live_walk(code, note_clashes, clashes);
    return clashes;
}

void clashes_free(Clashes *clashes)
{
    g_free(clashes->pairs);
    g_free(clashes);
}

/* A loop is taken to be the blocks between the two ends of a backward jump. */
guint *block_weights(const Code *code)
{
    guint count = code->blocks->len;
    g_autofree guint *loop_ends = g_new0(guint, count);
    guint *weights = g_new(guint, count);
    for (guint i = 0; i < count; i++) {
        const Block *block = code_block(code, i), *targets[] = {block->yes, block->no};
        weights[i] = 1;
        for (int j = 0; j < 2; j++)
            if (targets[j] && targets[j]->index <= i)
                loop_ends[targets[j]->index] = i + 1;
    }
    for (guint start = 0; start < count; start++)
        for (guint i = start; i < loop_ends[start]; i++)
            weights[i] = MIN(weights[i] * LOOP_WEIGHT, HEAVIEST);
    return weights;
}

static void weigh(guint *weights, Operand operand, guint weight)
{
    if (operand.kind == OPERAND_VARIABLE)
        weights[operand.number] += weight;
}

guint *variable_weights(const Code *code)
{
    g_autofree guint *by_block = block_weights(code);
    guint *weights = g_new0(guint, code->widths->len + 1);
    for (guint i = 0; i < code->blocks->len; i++) {
        const Block *block = code_block(code, i);
        for (guint j = 0; j < block->instructions->len; j++) {
            const Instruction *instruction = block_instruction(block, j);
            weigh(weights, instruction->result, by_block[i]);
            weigh(weights, instruction->a, by_block[i]);
            weigh(weights, instruction->b, by_block[i]);
            weigh(weights, instruction->c, by_block[i]);
        }
        weigh(weights, block->a, by_block[i]);
        weigh(weights, block->b, by_block[i]);
    }
    return weights;
}
