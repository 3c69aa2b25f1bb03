/* Gives each variable a register if one is free for all its life, and otherwise a byte of memory.
 * A register that outlives a call is pushed around it, where that is cheaper than memory. */
#include "tool/support/report.h"
#include "tool/write/homes.h"
#include "tool/write/z80/sheet.h"

/* In units of a fifth of what one access saves. */
enum { ACCESS_GAIN = 5, COPY_GAIN = 2, PAIR_GAIN = 4, PUSH_COST = 13 };

typedef struct {
    int leader; /* the variable that it has been merged with, or itself */
    int home;   /* a cell */
    int low, high;
    gboolean is_paired; /* an instruction wants it and its other half in a pair */
    Registers barred;
    double gain, length, rank;
    GArray *calls; /* the lines of those that it outlives */
} Variable;

typedef struct {
    int a, b;
    double weight;
} Wish;

typedef struct {
    Sheet *sheet;
    int count;
    Variable *variables; /* by cell; a register is one whose home is itself */
    guint8 *clashes;     /* count x count */
    GArray *wishes;      /* that two cells be one */
    double *weights;
    Registers *pushed; /* by line */
} Plan;

static gboolean is_variable(const Plan *plan, int cell)
{
    return cell < plan->count && sheet_cell(plan->sheet, cell)->kind == CELL_VARIABLE;
}

static guint8 *clashes_of(const Plan *plan, int cell)
{
    return plan->clashes + (gsize)cell * plan->count;
}

static void clash(const Plan *plan, int a, int b)
{
    clashes_of(plan, a)[b] = clashes_of(plan, b)[a] = a != b;
}

static void find_clashes(const Plan *plan)
{
    const Sheet *sheet = plan->sheet;
    for (guint i = 0; i < sheet->lines->len; i++) {
        const Line *line = sheet_line(sheet, i);
        Effect effect = effect_of(sheet, line);
        for (const int *written = effect.writes; *written && line->opcode != CALL; written++)
            EACH_LIVE (cell, sheet, i)
                if (line->opcode != LD || cell != line->from.cell)
                    clash(plan, *written, cell);
        /* The low byte of a word is written while the high bytes are still to come. */
        for (int j = 1; j < ARGS && line->to_high.kind; j += 2)
            clash(plan, line->to.cell, line->args[j].cell);
    }
}

static int leader_of(const Plan *plan, int cell)
{
    while (plan->variables[cell].leader != cell)
        cell = plan->variables[cell].leader;
    return cell;
}

static void rename_cells(const Plan *plan, int (*name)(const Plan *, int))
{
    for (guint i = 0; i < plan->sheet->lines->len; i++) {
        Line *line = sheet_line(plan->sheet, i);
        for (Arg *arg = line->args; arg < line->args + ARGS; arg++) {
            arg->cell = name(plan, arg->cell);
            arg->index = name(plan, arg->index);
            arg->index_high = name(plan, arg->index_high);
        }
        if (line->opcode == LD && line->to.cell && line->to.cell == line->from.cell)
            *line = (Line){0};
    }
}

static void merge_copies(const Plan *plan)
{
    for (guint i = plan->sheet->lines->len; i-- > 0;) {
        const Line *line = sheet_line(plan->sheet, i);
        int kept = leader_of(plan, line->from.cell), gone = leader_of(plan, line->to.cell);
        if (line->opcode != LD || !is_variable(plan, kept) || !is_variable(plan, gone) ||
            kept == gone || clashes_of(plan, kept)[gone])
            continue;
        plan->variables[gone].leader = kept;
        for (int other = 0; other < plan->count; other++)
            if (clashes_of(plan, gone)[other])
                clash(plan, kept, other);
    }
    rename_cells(plan, leader_of);
    sheet_sweep(plan->sheet);
}

static void make_word(const Plan *plan, int low, int high, double gain)
{
    Variable *below = &plan->variables[low], *above = &plan->variables[high];
    if (!is_variable(plan, low) || !is_variable(plan, high) || low == high)
        return;
    if (!below->low && !below->high && !above->low && !above->high) {
        below->high = high;
        above->low = low;
    }
    if (below->high == high && gain > 0) {
        below->is_paired = above->is_paired = TRUE;
        below->gain += gain / 2;
        above->gain += gain / 2;
    }
}

static void wish(const Plan *plan, Arg a, Arg b, double weight)
{
    Wish both[] = {{a.cell, b.cell, weight}, {b.cell, a.cell, weight}};
    if (a.cell && b.cell)
        g_array_append_vals(plan->wishes, both, 2);
}

static gboolean wants_hl(const Sheet *sheet, const Line *line)
{
    for (const Arg *arg = line->args; arg < line->args + ARGS; arg++)
        if (arg->index ||
            (line->opcode != LD &&
             (arg->kind == ARG_MEMORY || sheet_cell(sheet, arg->cell)->kind > CELL_VARIABLE)))
            return TRUE;
    return line->to_high.kind;
}

/* If `is_wary`, HL is also left free for any operand, which may end up in memory. */
static void study_life(const Plan *plan, guint index, gboolean is_wary)
{
    const Sheet *sheet = plan->sheet;
    const Line *line = sheet_line(sheet, index);
    const Arg *memory = line->to.index ? &line->to : &line->from;
    gboolean is_plain = memory->index_high && !memory->symbol && !memory->number &&
                        plan->variables[memory->index].high == memory->index_high;
    is_wary &= line->opcode > LD && MAX(line->to.cell, line->from.cell) >= FIRST_CELL;
    Registers barred = is_wary || wants_hl(sheet, line) ? PAIR(REG_H) : 0;
    for (int pair = REG_B; line->opcode == CALL && pair <= REG_H; pair += 2)
        barred |= pair == REG_H || live_registers(sheet, index) & PAIR(pair) ? PAIR(pair) : 0;
    /* A can carry a value only over lines that do no work. */
    if (line->opcode > RETURN && (line->opcode != LD || !is_variable(plan, line->to.cell) ||
                                  line->from.kind != ARG_CONSTANT))
        barred |= ONLY(REG_A);
    for (const Arg *arg = line->args; arg < line->args + ARGS; arg++) {
        plan->variables[arg->index].barred |= ONLY(REG_A);
        plan->variables[arg->index_high].barred |= ONLY(REG_A);
        plan->variables[arg->cell].barred |= line->opcode == LD && !memory->index ? 0 : ONLY(REG_A);
    }
    EACH_LIVE (cell, sheet, index) {
        Variable *variable = &plan->variables[cell];
        variable->length += plan->weights[index];
        if (line->opcode == CALL)
            g_array_append_val(variable->calls, index);
        if (cell != line->to.cell && cell != line->to_high.cell &&
            !(is_plain && (cell == memory->index || cell == memory->index_high)))
            variable->barred |= barred;
    }
    if (line->to.index)
        plan->variables[line->from.cell].barred |= PAIR(REG_H);
    plan->variables[memory->index_high].barred |= ONLY(REG_L);
}

static void study_uses(const Plan *plan, guint index)
{
    const Line *line = sheet_line(plan->sheet, index);
    double weight = plan->weights[index];
    Effect effect = effect_of(plan->sheet, line);
    for (const int *cell = effect.reads; *cell; cell++)
        plan->variables[*cell].gain += ACCESS_GAIN * weight;
    for (const int *cell = effect.writes; *cell; cell++)
        plan->variables[*cell].gain += ACCESS_GAIN * weight;
    for (int i = 0; i < ARGS; i += 2) {
        const Arg *word = &line->args[i];
        make_word(plan, word->index, word->index_high, PAIR_GAIN * weight);
        make_word(plan, word[0].cell, word[1].cell, PAIR_GAIN * weight);
    }
    if (line->opcode == LD || line->to_high.kind) {
        wish(plan, line->to, line->from, weight);
        wish(plan, line->to_high, line->from_high, weight);
    }
    if (index >= 2 && line->opcode == LD && line->from.cell == REG_A && line[-2].opcode == LD &&
        line[-2].to.cell == REG_A && line[-1].opcode >= INC && line[-1].opcode <= SET)
        wish(plan, line->to, line[-2].from, weight);
}

static gboolean is_free(const Plan *plan, int variable, int home)
{
    const guint8 *clashes = clashes_of(plan, variable);
    for (int other = REG_A; other < plan->count; other++)
        if (clashes[other] && plan->variables[other].home == home)
            return FALSE;
    return TRUE;
}

static double wished(const Plan *plan, int variable, int home)
{
    double weight = 0;
    for (guint i = 0; i < plan->wishes->len; i++) {
        const Wish *one = &g_array_index(plan->wishes, Wish, i);
        weight += one->a == variable && plan->variables[one->b].home == home ? one->weight : 0;
    }
    return weight;
}

/* What a variable would gain in a register. Two that go in a pair `share` its pushes. */
static double gain_in(const Plan *plan, int cell, int home, int share)
{
    const Variable *variable = &plan->variables[cell];
    if (variable->barred & ONLY(home) || !is_free(plan, cell, home))
        return -G_MAXFLOAT;
    double gain = variable->gain + COPY_GAIN * wished(plan, cell, home);
    for (guint i = 0; i < variable->calls->len; i++) {
        guint call = g_array_index(variable->calls, guint, i);
        gain -= plan->pushed[call] & PAIR(home & ~1) ? 0 : plan->weights[call] * PUSH_COST / share;
    }
    /* A and HL are of use to few, so those few leave the other registers to the rest. */
    return home == REG_A || home >= REG_H ? gain + COPY_GAIN * variable->gain / ACCESS_GAIN : gain;
}

static void settle(const Plan *plan, int cell, int home)
{
    Variable *variable = &plan->variables[cell];
    variable->home = home;
    for (guint i = 0; i < variable->calls->len; i++)
        plan->pushed[g_array_index(variable->calls, guint, i)] |= ONLY(home);
}

static void find_register(const Plan *plan, int cell, Registers allowed)
{
    const Variable *variable = &plan->variables[cell];
    int low = variable->low ? variable->low : cell, high = plan->variables[low].high,
        best = NO_CELL;
    gboolean is_word = high && !plan->variables[low].home && !plan->variables[high].home &&
                       (variable->is_paired || plan->sheet->cpu == CPU_Z80);
    double most = 0;
    for (int pair = REG_H; is_word && pair >= REG_B; pair -= 2) {
        double gain = gain_in(plan, low, pair + 1, 2) + gain_in(plan, high, pair, 2);
        if (gain > most && allowed & ONLY(pair)) {
            best = pair;
            most = gain;
        }
    }
    if (best) {
        settle(plan, low, best + 1);
        settle(plan, high, best);
        return;
    }
    for (int home = variable->is_paired ? REG_E : REG_L; home >= REG_A; home--) {
        double gain = gain_in(plan, cell, home, 1);
        if (gain > most && allowed & ONLY(home)) {
            best = home;
            most = gain;
        }
    }
    if (best)
        settle(plan, cell, best);
}

static gboolean try_memory(const Plan *plan, int low, int high, CellKind kind, int offset)
{
    Sheet *sheet = plan->sheet;
    const char *area = kind == CELL_FRAME ? sheet->unit.frame : intern("_" C_SCRATCH);
    int cells[] = {low, high}, count = high ? 2 : 1, homes[2];
    for (int i = 0; i < count; i++) {
        homes[i] = sheet_cell_at(sheet, kind, area, offset + i);
        if (!is_free(plan, cells[i], homes[i]))
            return FALSE;
    }
    for (int i = 0; i < count; i++)
        plan->variables[cells[i]].home = homes[i];
    return TRUE;
}

/* The scratch area's variables lie above all that the function passes or is passed. */
static void find_memory(const Plan *plan, int cell)
{
    const Variable *variables = plan->variables;
    int low =
        variables[cell].low && !variables[variables[cell].low].home ? variables[cell].low : cell;
    int high = variables[variables[low].high].home ? NO_CELL : variables[low].high;
    gboolean outlives_a_call = variables[low].calls->len || variables[high].calls->len;
    for (int offset = (int)plan->sheet->unit.scratch_size;
         !outlives_a_call && offset < SCRATCH_VARIABLES - 1; offset++)
        if (try_memory(plan, low, high, CELL_SCRATCH, offset))
            return;
    for (int offset = (int)plan->sheet->unit.frame_size;
         !try_memory(plan, low, high, CELL_FRAME, offset);)
        offset++;
}

static int home_of(const Plan *plan, int cell)
{
    return is_variable(plan, cell) ? plan->variables[cell].home : cell;
}

static void push_around_calls(const Plan *plan)
{
    g_autoptr(GArray) old = plan->sheet->lines;
    GArray *lines = plan->sheet->lines = g_array_new(FALSE, TRUE, sizeof(Line));
    for (guint i = 0; i < old->len; i++) {
        for (int pair = REG_B; pair <= REG_D; pair += 2)
            if (plan->pushed[i] & PAIR(pair))
                g_array_append_val(lines,
                                   ((Line){PUSH, pair, .reads = plan->pushed[i] & PAIR(pair)}));
        g_array_append_val(lines, g_array_index(old, Line, i));
        for (int pair = REG_D; pair >= REG_B; pair -= 2)
            if (plan->pushed[i] & PAIR(pair))
                g_array_append_val(lines, ((Line){POP, .number = pair}));
    }
}

static int compare_ranks(gconstpointer a, gconstpointer b, gpointer context)
{
    const Variable *variables = context;
    double first = variables[*(const int *)a].rank, second = variables[*(const int *)b].rank;
    return (first < second) - (first > second);
}

static double rank_of(const Variable *variable, int way)
{
    double gain = variable->gain, density = gain / (variable->length + 1);
    double ranks[ALLOTMENTS] = {density, gain, gain * density, gain,
                                variable->is_paired ? G_MAXINT + gain : density};
    return ranks[way];
}

static void place_all(const Plan *plan, int way)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int cell = FIRST_CELL; cell < plan->count; cell++) {
        const Cell *own = sheet_cell(plan->sheet, cell);
        Variable *variable = &plan->variables[cell];
        make_word(plan, leader_of(plan, cell), leader_of(plan, own->high), 0);
        variable->rank = rank_of(variable, way);
        if (is_variable(plan, cell) && variable->gain > 0)
            g_array_append_val(order, cell);
    }
    g_array_sort_with_data(order, compare_ranks, plan->variables);
    /* One way leaves DE for addresses and sums. */
    Registers allowed = way == 3 ? ~PAIR(REG_D) : ~0U;
    for (guint i = 0; i < order->len; i++)
        if (!plan->variables[g_array_index(order, int, i)].home)
            find_register(plan, g_array_index(order, int, i), allowed);
    for (guint i = 0; i < order->len; i++)
        if (!plan->variables[g_array_index(order, int, i)].home)
            find_memory(plan, g_array_index(order, int, i));
}

void sheet_allot(Sheet *sheet, int way)
{
    int count = (int)sheet->cells->len;
    g_autofree Variable *variables = g_new0(Variable, count);
    g_autofree guint8 *clashes = g_malloc0((gsize)count * count);
    g_autoptr(GArray) wishes = g_array_new(FALSE, FALSE, sizeof(Wish));
    g_autofree Registers *pushed = g_new0(Registers, sheet->lines->len);
    for (int cell = 0; cell < count; cell++)
        variables[cell] = (Variable){cell, cell < FIRST_CELL ? cell : NO_CELL,
                                     .calls = g_array_new(FALSE, FALSE, sizeof(guint))};
    Plan plan = {sheet, count, variables, clashes, wishes, NULL, pushed};
    sheet_sweep(sheet);
    find_clashes(&plan);
    merge_copies(&plan);

    g_autofree double *weights = plan.weights = line_weights(sheet);
    for (guint i = 0; i < sheet->lines->len; i++)
        study_uses(&plan, i);
    for (guint i = 0; i < sheet->lines->len; i++)
        study_life(&plan, i, way % 2);
    place_all(&plan, way);
    rename_cells(&plan, home_of);
    push_around_calls(&plan);
    for (int cell = 0; cell < count; cell++)
        g_array_unref(variables[cell].calls);
    sheet->stage = STAGE_ALLOTTED;
    sheet_sweep(sheet);
}
