/* Lines on bytes as real instructions. */
#include "tool/write/z80/expand.h"

enum { LOOK_AHEAD = 12, ADDRESS_COST = 30 };

Registers registers_in(Arg arg)
{
    int cells[] = {arg.cell, arg.index, arg.index_high};
    Registers registers = 0;
    for (guint i = 0; i < G_N_ELEMENTS(cells); i++)
        registers |= is_register(cells[i]) ? ONLY(cells[i]) : 0;
    return registers;
}

static Registers own_register(Arg arg)
{
    return is_register(arg.cell) ? ONLY(arg.cell) : 0;
}

static gboolean is_at_hand(Arg arg)
{
    return arg.kind == ARG_CONSTANT || is_register(arg.cell);
}

Arg address_of_arg(const Expansion *out, Arg arg)
{
    const Cell *cell = sheet_cell(out->sheet, arg.cell);
    return arg.cell ? (Arg){ARG_MEMORY, .symbol = cell->symbol, .number = cell->offset} : arg;
}

static Arg through(Arg arg, int pair)
{
    return (Arg){arg.kind, arg.cell, .index = pair + 1, .index_high = pair};
}

gboolean emit_line(Expansion *out, Line line)
{
    Arg *pointed = &out->pointed;
    Effect effect = effect_of(out->sheet, &line);
    g_array_append_val(out->lines, line);
    if (line.opcode == STEP && line.to.cell == REG_L && pointed->kind) {
        pointed->number += line.number;
        return TRUE;
    }
    for (const int *cell = effect.writes; *cell; cell++)
        if (*cell == REG_H || *cell == REG_L || *cell == pointed->index ||
            *cell == pointed->index_high)
            *pointed = (Arg){0};
    if (line.to.kind == ARG_MEMORY &&
        (sheet_cell(out->sheet, pointed->index)->kind == CELL_GLOBAL ||
         sheet_cell(out->sheet, pointed->index_high)->kind == CELL_GLOBAL))
        *pointed = (Arg){0};
    return TRUE;
}

gboolean take_best_way(Expansion *out, const Line *job, Registers keep, const Way *ways)
{
    guint start = out->lines->len, end = start;
    Arg before = out->pointed, after = before;
    int least = G_MAXINT;
    for (const Way *way = ways; way->run; way++) {
        out->pointed = before;
        gboolean works = way->run(out, job, keep, way->choice);
        int cost = same_base(out->wanted, out->pointed) ? 0 : ADDRESS_COST;
        for (guint i = end; works && i < out->lines->len; i++)
            cost += line_cost(out->sheet, &g_array_index(out->lines, Line, i));
        if (works && cost < least) {
            least = cost;
            after = out->pointed;
            g_array_remove_range(out->lines, start, end - start);
            end = out->lines->len;
        }
        g_array_set_size(out->lines, end);
    }
    out->pointed = after;
    return least != G_MAXINT;
}

static gboolean expand_line(Expansion *out, const Line *line, Registers keep)
{
    if (line->opcode == LD)
        return expand_move(out, line->to, line->from, keep);
    if (line->to_high.kind)
        return expand_word_operation(out, line, keep);
    return expand_operation(out, *line, keep);
}

gboolean expand_pushed(Expansion *out, const Line *job, Registers keep, int pair)
{
    Registers saved = pair == REG_A ? ONLY(REG_A) | FLAGS : PAIR(pair);
    Registers results = own_register(job->to) | own_register(job->to_high);
    if (job->opcode != LD && !job->to_high.kind)
        results |= FLAGS;
    return keep & saved && !(results & saved) &&
           emit_line(out, (Line){PUSH, pair, .reads = keep & saved}) &&
           expand_line(out, job, keep & ~saved) && emit_line(out, (Line){POP, .number = pair});
}

/* A alone can be moved to and from an address, or one that BC or DE holds. */
static gboolean move_a_directly(Expansion *out, const Line *job, Registers keep G_GNUC_UNUSED,
                                int choice G_GNUC_UNUSED)
{
    Arg memory = job->to.cell == REG_A ? job->from : job->to;
    gboolean is_in_pair = (memory.index_high == REG_B || memory.index_high == REG_D) &&
                          memory.index == memory.index_high + 1 && !memory.symbol && !memory.number;
    return (job->to.cell == REG_A || job->from.cell == REG_A) && (!memory.index || is_in_pair) &&
           emit_line(out, *job);
}

static gboolean move_through_hl(Expansion *out, const Line *job, Registers keep,
                                int choice G_GNUC_UNUSED)
{
    Arg to = job->to, from = job->from, a = arg_cell(REG_A);
    if (is_register(to.cell))
        return expand_pointer(out, from, keep) &&
               emit_line(out, line_of(LD, to, through(from, REG_H)));
    if (!expand_pointer(out, to, keep | registers_in(from)))
        return FALSE;
    if (is_at_hand(from))
        return emit_line(out, line_of(LD, through(to, REG_H), from));
    return !(keep & ONLY(REG_A)) && !from.index && emit_line(out, line_of(LD, a, from)) &&
           emit_line(out, line_of(LD, through(to, REG_H), a));
}

static gboolean move_through_a(Expansion *out, const Line *job, Registers keep,
                               int choice G_GNUC_UNUSED)
{
    Arg a = arg_cell(REG_A), address = job->to;
    address.cell = NO_CELL;
    return !(keep & ONLY(REG_A)) && job->to.cell != REG_A && job->from.cell != REG_A &&
           expand_move(out, a, job->from, keep | registers_in(address)) &&
           expand_move(out, job->to, a, keep);
}

gboolean expand_move(Expansion *out, Arg to, Arg from, Registers keep)
{
    static const Way WAYS[] = {
        {move_a_directly, 0}, {move_through_a, 0}, {move_through_hl, 0}, {0}};
    static const Way LAST_WAYS[] = {{expand_pushed, REG_H}, {expand_pushed, REG_A}, {0}};
    Line job = line_of(LD, to, from);
    if (to.cell && to.cell == from.cell)
        return TRUE;
    if (is_register(to.cell) && is_at_hand(from))
        return emit_line(out, job);
    keep &= ~own_register(to);
    return take_best_way(out, &job, keep, WAYS) || take_best_way(out, &job, keep, LAST_WAYS);
}

static Registers operands_of(const Line *job)
{
    return own_register(job->to) |
           (OPCODE_INFO[job->opcode].traits & READS_CARRY ? ONLY(FLAG_C) : 0);
}

static gboolean operate_through_hl(Expansion *out, const Line *job, Registers keep,
                                   int choice G_GNUC_UNUSED)
{
    Line line = *job;
    Arg *place = line.from.kind ? &line.from : &line.to;
    if (!expand_pointer(out, *place, keep | operands_of(job)))
        return FALSE;
    *place = through(*place, REG_H);
    return emit_line(out, line);
}

static gboolean operate_in_a(Expansion *out, const Line *job, Registers keep,
                             int choice G_GNUC_UNUSED)
{
    Line line = *job;
    line.to = arg_cell(REG_A);
    return !job->from.kind && !(keep & ONLY(REG_A)) && !job->to.index &&
           expand_move(out, line.to, job->to, keep | operands_of(job)) && emit_line(out, line) &&
           (job->opcode == BIT || expand_move(out, job->to, line.to, keep | FLAGS));
}

/* With A put aside in a spare register, the operand can come into A. */
static gboolean operate_in_reverse(Expansion *out, const Line *job, Registers keep, int spare)
{
    Arg a = arg_cell(REG_A);
    return OPCODE_INFO[job->opcode].traits & COMMUTES && !job->from.index &&
           !(keep & ONLY(spare)) && emit_line(out, line_of(LD, arg_cell(spare), a)) &&
           emit_line(out, line_of(LD, a, job->from)) &&
           emit_line(out, line_of(job->opcode, a, arg_cell(spare)));
}

gboolean expand_operation(Expansion *out, Line line, Registers keep)
{
    static const Way WAYS[] = {{operate_through_hl, 0},     {operate_in_a, 0},
                               {operate_in_reverse, REG_B}, {operate_in_reverse, REG_C},
                               {operate_in_reverse, REG_D}, {operate_in_reverse, REG_E},
                               {expand_pushed, REG_H},      {0}};
    if (is_at_hand(line.from.kind ? line.from : line.to))
        return emit_line(out, line);
    return take_best_way(out, &line, keep, WAYS);
}

static Registers kept_by(const Sheet *sheet, guint index)
{
    Effect effect = effect_of(sheet, sheet_line(sheet, index));
    Registers keep = live_registers(sheet, index);
    for (const int *cell = effect.writes; *cell; cell++)
        keep &= *cell < FIRST_CELL ? ~ONLY(*cell) : ~0U;
    return keep;
}

static Arg next_wanted(const Sheet *sheet, guint index)
{
    for (guint i = index + 1; i < MIN(index + LOOK_AHEAD, sheet->lines->len); i++) {
        const Line *line = sheet_line(sheet, i);
        if (line->to.index || line->from.index)
            return line->to.index ? line->to : line->from;
        if (line->opcode == CALL || !falls_through(line))
            break;
    }
    return (Arg){0};
}

/* Two moves in a row may be the halves of one. */
static gboolean expand_two_moves(Expansion *out, guint index)
{
    const Line *first = sheet_line(out->sheet, index), *second = first + 1;
    if (index + 1 == out->sheet->lines->len || first->opcode != LD || second->opcode != LD ||
        !first->to.cell || !second->to.cell || first->to.cell == second->to.cell ||
        first->to.cell == second->from.cell || first->from.index || second->from.index ||
        (first->from.kind == ARG_MEMORY && second->from.kind == ARG_MEMORY &&
         first->from.number + 1 != second->from.number))
        return FALSE;
    for (int low = 0; low < 2; low++) {
        Arg to[] = {first[low].to, first[!low].to}, from[] = {first[low].from, first[!low].from};
        if (is_whole_word(out, to) && from[0].cell != REG_A && from[1].cell != REG_A)
            return expand_word_move(out, to, from, live_registers(out->sheet, index + 1));
    }
    return FALSE;
}

static void meet(Arg *there, guint8 *is_reached, Arg pointed)
{
    *there = !*is_reached || arg_equal(*there, pointed) ? pointed : (Arg){0};
    *is_reached = TRUE;
}

gboolean sheet_expand(Sheet *sheet)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, TRUE, sizeof(Line));
    g_autofree Arg *arrivals = g_new0(Arg, sheet->labels + 1);
    g_autofree guint8 *is_reached = g_malloc0(sheet->labels + 1);
    g_autofree guint *labels = label_lines(sheet);
    for (guint i = 0; i < sheet->lines->len; i++)
        if (sheet_line(sheet, i)->opcode == JUMP && labels[sheet_line(sheet, i)->number] < i)
            is_reached[sheet_line(sheet, i)->number] = TRUE;

    Expansion out = {sheet, lines, .pointed = {0}};
    for (guint i = 0; i < sheet->lines->len; i++) {
        const Line *line = sheet_line(sheet, i);
        if (line->opcode == JUMP || (line->opcode == LABEL && (!i || falls_through(line - 1))))
            meet(&arrivals[line->number], &is_reached[line->number], out.pointed);
        if (line->opcode == LABEL)
            out.pointed = arrivals[line->number];
        out.wanted = next_wanted(sheet, i);
        if (!line->to.kind)
            emit_line(&out, *line);
        else if (expand_two_moves(&out, i))
            i++;
        else if (!expand_line(&out, line, kept_by(sheet, i)))
            return FALSE;
    }
    g_array_unref(sheet->lines);
    sheet->lines = g_steal_pointer(&lines);
    sheet->stage = STAGE_EXPANDED;
    sheet_sweep(sheet);
    return TRUE;
}
