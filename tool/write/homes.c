#include "tool/write/homes.h"

#include "tool/lower/live.h"

typedef struct {
    guint64 barred; /* a bit for each byte of the scratch area that it cannot have */
    guint weight;
    gboolean placed;
} Need;

/* That a variable had best lie `distance` bytes after another, or after the start of the scratch
 * area if `other` is negative. */
typedef struct {
    int variable, other, distance;
} Wish;

typedef struct {
    const Code *code;
    Need *needs;
    Home *homes;
    GArray *wishes;
    Clashes *clashes;
} Plan;

static guint64 bytes_at(guint offset, guint width)
{
    return (width == 2 ? 3ULL : 1ULL) << offset;
}

static void wish(Plan *plan, Operand operand, int other, int distance)
{
    if (operand.kind != OPERAND_VARIABLE)
        return;
    distance -= operand.part == BYTE_HIGH;
    Wish both[] = {{operand.number, other, distance}, {other, operand.number, -distance}};
    g_array_append_vals(plan->wishes, both, other < 0 ? 1 : 2);
}

static void bar_live(Plan *plan, const guint8 *live, Operand except, guint64 bytes)
{
    for (guint i = 0; i < plan->code->widths->len; i++)
        if (live[i] && !(except.kind == OPERAND_VARIABLE && except.number == (int)i))
            plan->needs[i].barred |= bytes;
}

static void study_call(Plan *plan, const Instruction *call, const guint8 *live)
{
    if (call->a.kind == OPERAND_SYMBOL && !call->a.symbol->defined)
        return;
    bar_live(plan, live, call->result, G_MAXUINT64);
    if (call->a.kind == OPERAND_VARIABLE)
        plan->needs[call->a.number].barred |= bytes_at(0, 2);
    wish(plan, call->b, -1, 0);
}

static void study(const Instruction *instruction, const guint8 *live, gpointer context)
{
    Plan *plan = context;
    Operand result = instruction->result;
    switch (instruction->operation) {
    case OP_CALL:
        study_call(plan, instruction, live);
        break;
    case OP_PASS:
        bar_live(plan, live, NO_OPERAND, bytes_at(instruction->offset, instruction->a.width));
        wish(plan, instruction->a, -1, instruction->offset);
        break;
    case OP_PARAMETER:
    case OP_RECEIVE:
        /* Arguments choose first, since they lose most by being moved. */
        plan->needs[result.number].weight += HEAVIEST;
        bar_live(plan, live, result, bytes_at(instruction->offset, result.width));
        wish(plan, result, -1, instruction->offset);
        break;
    case OP_JOIN:
        wish(plan, instruction->a, result.number, 0);
        wish(plan, instruction->b, result.number, 1);
        break;
    case OP_LOAD:
    case OP_STORE:
    case OP_SIGN:
        break;
    default:
        wish(plan, instruction->a, result.number, 0);
    }
}

/* A result that nothing reads is still written, and must not land on a piece yet to be received. */
static void protect_arrivals(Plan *plan, const Block *block)
{
    guint64 waiting = 0;
    for (guint i = block->instructions->len; i-- > 0;) {
        const Instruction *instruction = block_instruction(block, i);
        if (instruction->result.kind)
            plan->needs[instruction->result.number].barred |= waiting;
        waiting = instruction->operation == OP_RECEIVE
                      ? waiting | bytes_at(instruction->offset, instruction->result.width)
                      : 0;
    }
}

static gboolean try_home(Plan *plan, guint variable, gboolean in_frame, int offset)
{
    int width = plan->code->widths->data[variable];
    if (offset < (in_frame ? (int)plan->code->local_size : 0) || (width == 2 && offset % 2))
        return FALSE;
    if (!in_frame && (offset + width > SCRATCH_VARIABLES ||
                      plan->needs[variable].barred & bytes_at(offset, width)))
        return FALSE;
    for (guint i = 0; i < plan->code->widths->len; i++) {
        int start = (int)plan->homes[i].offset;
        if (plan->needs[i].placed && plan->homes[i].in_frame == in_frame &&
            start < offset + width && offset < start + plan->code->widths->data[i] &&
            clashes_between(plan->clashes, variable, i))
            return FALSE;
    }
    plan->homes[variable] = (Home){.in_frame = in_frame, .offset = offset};
    plan->needs[variable].placed = TRUE;
    return TRUE;
}

static gboolean try_wishes(Plan *plan, guint variable, gboolean in_frame)
{
    for (guint i = 0; i < plan->wishes->len; i++) {
        const Wish *wished = &g_array_index(plan->wishes, Wish, i);
        if (wished->variable != (int)variable ||
            (wished->other >= 0 && !plan->needs[wished->other].placed))
            continue;
        Home other = wished->other < 0 ? in_scratch(0) : plan->homes[wished->other];
        if (other.in_frame == in_frame &&
            try_home(plan, variable, in_frame, (int)other.offset + wished->distance))
            return TRUE;
    }
    return FALSE;
}

/* With no wish to grant, a variable keeps away from the low bytes, which arguments want. */
static void place(Plan *plan, guint variable)
{
    if (try_wishes(plan, variable, FALSE))
        return;
    for (int offset = SCRATCH_VARIABLES - 1; offset >= 0; offset--)
        if (try_home(plan, variable, FALSE, offset))
            return;
    if (try_wishes(plan, variable, TRUE))
        return;
    for (int offset = (int)plan->code->local_size; !try_home(plan, variable, TRUE, offset);)
        offset++;
}

/* Words go before bytes, which can then fill their halves. */
static int compare_needs(gconstpointer a, gconstpointer b, gpointer context)
{
    const Plan *plan = context;
    guint first = *(const guint *)a, second = *(const guint *)b;
    const guint8 *widths = plan->code->widths->data;
    return (int)(plan->needs[second].weight * widths[second] * widths[second]) -
           (int)(plan->needs[first].weight * widths[first] * widths[first]);
}

Home *find_homes(const Code *code, guint *frame_size)
{
    guint count = code->widths->len;
    g_autofree Need *needs = g_new0(Need, count + 1);
    g_autoptr(GArray) wishes = g_array_new(FALSE, FALSE, sizeof(Wish));
    g_autoptr(Clashes) clashes = clashes_new(code);
    g_autofree guint *weights = variable_weights(code);
    Plan plan = {code, needs, g_new0(Home, count + 1), wishes, clashes};
    live_walk(code, study, &plan);
    for (guint i = 0; i < code->blocks->len; i++)
        protect_arrivals(&plan, code_block(code, i));

    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    house_in_globals(code, plan.homes);
    for (guint i = 0; i < count; i++) {
        needs[i].weight += weights[i];
        if (!plan.homes[i].global)
            g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, compare_needs, &plan);
    *frame_size = code->local_size;
    for (guint i = 0; i < order->len; i++) {
        guint variable = g_array_index(order, guint, i);
        place(&plan, variable);
        if (plan.homes[variable].in_frame)
            *frame_size =
                MAX(*frame_size, plan.homes[variable].offset + code->widths->data[variable]);
    }
    return plan.homes;
}
