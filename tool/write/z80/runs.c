/* Short runs of lines that have a better form. Each rule gives the number of lines that it took. */
#include "tool/write/z80/sheet.h"

enum { LONGEST_RUN = 16 };

typedef struct {
    const Sheet *sheet;
    guint start;
} Run;

typedef guint (*Rule)(const Run *run, Line *at);

static gboolean are_dead(const Run *run, guint after, Registers registers)
{
    return !(live_registers(run->sheet, run->start + after) & registers);
}

static gboolean is_dead(const Run *run, guint after, Arg arg)
{
    return arg.cell && sheet_cell(run->sheet, arg.cell)->kind < CELL_TRANSFER &&
           !is_live(run->sheet, run->start + after, arg.cell);
}

static gboolean loads_a(const Line *line)
{
    return line->opcode == LD && line->to.cell == REG_A;
}

static gboolean stores_a(const Line *line)
{
    return line->opcode == LD && line->from.cell == REG_A;
}

static gboolean is_simple(Arg arg)
{
    return arg.kind != ARG_MEMORY && arg.cell != REG_A;
}

static guint replace(Line *at, guint count, Line line)
{
    memset(at, 0, count * sizeof *at);
    *at = line;
    return count;
}

/* ld a,x; add a,y; ld z,a; and the same with adc */
static guint join_sum(const Run *run, Line *at)
{
    Line sum = {SUM, .number = 0};
    for (int i = 0; i < 2; i++) {
        const Line *part = at + 3 * i;
        if (!loads_a(part) || part[1].opcode != (i ? ADC : ADD) || !stores_a(part + 2) ||
            !is_simple(part->from) || !is_simple(part[1].from) || !is_simple(part[2].to))
            return 0;
        sum.args[i] = part[2].to;
        sum.args[2 + i] = part->from;
        sum.args[4 + i] = part[1].from;
    }
    if (!are_dead(run, 5, ONLY(REG_A) | FLAGS) || sum.to.cell == sum.from_high.cell ||
        sum.to.cell == sum.other_high.cell || sum.to.cell == sum.to_high.cell)
        return 0;
    return replace(at, 6, sum);
}

static Line word_in_place(Opcode opcode, Arg low, Arg high, int number)
{
    Line line = {opcode, opcode == DOUBLE ? number : 0, .args = {low, high, low, high}};
    if (opcode == SUM)
        word_constant(&line.other, NULL, number);
    return line;
}

/* inc x; jp NZ,l; inc y; l: */
static guint join_step(const Run *run, Line *at)
{
    if (at->opcode == STEP && are_dead(run, 0, FLAGS))
        return replace(at, 1, word_in_place(SUM, at->to, at->to_high, at->number));
    if (at->opcode != INC || at[1].opcode != JUMP || at[1].condition != IF_NZ ||
        at[2].opcode != INC || at[3].opcode != LABEL || at[3].number != at[1].number ||
        !is_simple(at->to) || !is_simple(at[2].to) || at->to.cell == at[2].to.cell ||
        !are_dead(run, 3, FLAGS))
        return 0;
    return replace(at, 3, word_in_place(SUM, at->to, at[2].to, 1));
}

/* How many times in a row, up to 7, two cells are shifted as one word. */
static guint count_shifts(const Run *run, const Line *at, Opcode first, Opcode second)
{
    guint count = 0;
    for (const Line *line = at; count < 7 && line->opcode == first && line[1].opcode == second &&
                                line->to.cell == at->to.cell && line[1].to.cell == at[1].to.cell;
         line += 2)
        count++;
    return count && is_simple(at->to) && is_simple(at[1].to) && at->to.cell != at[1].to.cell &&
                   are_dead(run, 2 * count - 1, FLAGS)
               ? count
               : 0;
}

/* The low byte of a long shift to the right is the high byte of a short one to the left. */
static guint join_shifts(const Run *run, Line *at)
{
    Arg first = at->to, second = at[1].to;
    guint count = count_shifts(run, at, SLA, RL);
    if (count)
        return replace(at, 2 * count, word_in_place(DOUBLE, first, second, (int)count));
    count = count_shifts(run, at, SRL, RR);
    if (count < 4 || !is_dead(run, 2 * count - 1, first))
        return 0;
    replace(at, 2 * count, word_in_place(DOUBLE, second, first, 8 - (int)count));
    at[1] = line_of(LD, second, first);
    return 2 * count;
}

static guint simplify(const Run *run, Line *at)
{
    Opcode opcode = at->opcode;
    Arg a = arg_cell(REG_A);
    gboolean keeps_a = is_number(at->from, opcode == AND ? 0xFF : 0) && opcode >= ADD &&
                       opcode <= CP && opcode != ADC && opcode != SBC;
    /* None of these carries. */
    if (keeps_a)
        return replace(at, 1, line_of(OR, a, a));
    if (opcode == OR && at->from.cell == REG_A && are_dead(run, 0, FLAGS))
        return replace(at, 1, (Line){0});
    if (opcode == SUB && at->from.cell != REG_A && are_dead(run, 0, ONLY(REG_A)))
        return replace(at, 1, line_of(CP, a, at->from));
    if (opcode == XOR && at->from.cell == REG_A && are_dead(run, 0, FLAGS) &&
        run->sheet->stage != STAGE_EXPANDED)
        return replace(at, 1, line_of(LD, a, arg_number(0)));
    if (opcode == AND && is_number(at->from, 0) && are_dead(run, 0, FLAGS))
        return replace(at, 1, line_of(LD, a, arg_number(0)));
    return 0;
}

/* ld a,x; ld y,a */
static guint move_directly(const Run *run, Line *at)
{
    if (!loads_a(at) || !stores_a(at + 1) || !are_dead(run, 1, ONLY(REG_A)))
        return 0;
    Arg from = at->from, to = at[1].to;
    gboolean is_real =
        is_register(to.cell)
            ? is_register(from.cell) || from.kind == ARG_CONSTANT || from.index == REG_L
            : to.index == REG_L && (is_register(from.cell) || from.kind == ARG_CONSTANT);
    if (run->sheet->stage == STAGE_EXPANDED ? !is_real : from.kind == ARG_MEMORY && !to.cell)
        return 0;
    return replace(at, 2, line_of(LD, to, from));
}

/* ld x,y; ld a,x: what goes through A on its way may as well stay there. */
static guint keep_in_a(const Run *run, Line *at)
{
    if (at->opcode != LD || !loads_a(at + 1) || !at->to.cell || at->to.cell != at[1].from.cell ||
        at->to.cell == REG_A || at->from.cell == REG_A ||
        (run->sheet->stage == STAGE_EXPANDED && !is_dead(run, 1, at->to)))
        return 0;
    at[1] = line_of(LD, at->to, arg_cell(REG_A));
    at->to = arg_cell(REG_A);
    return 2;
}

/* ld x,a; ld a,y; add a,x */
static guint swap_operands(const Run *run, Line *at)
{
    gboolean commutes = OPCODE_INFO[at[2].opcode].traits & COMMUTES ||
                        (at[2].opcode == CP && are_dead(run, 2, ONLY(REG_A) | ONLY(FLAG_C)));
    if (!stores_a(at) || !loads_a(at + 1) || !commutes || !is_simple(at->to) ||
        at[2].from.cell != at->to.cell || !is_simple(at[1].from) ||
        run->sheet->stage == STAGE_EXPANDED)
        return 0;
    at[2].from = at[1].from;
    at[1] = (Line){0};
    return 3;
}

/* ld x,(hl); ld a,y; sub a,x */
static guint use_source(const Run *run, Line *at)
{
    if (at->opcode != LD || !is_register(at->to.cell) || at->to.cell == REG_A ||
        at->from.index != REG_L || !loads_a(at + 1) || at[1].from.kind == ARG_MEMORY ||
        at[1].from.index || at[1].from.cell == at->to.cell || at[2].opcode < ADD ||
        at[2].opcode > CP || at[2].from.cell != at->to.cell || !is_dead(run, 2, at->to) ||
        run->sheet->stage != STAGE_EXPANDED)
        return 0;
    at[2].from = at->from;
    *at = (Line){0};
    return 3;
}

static int only_bit(Arg arg, gboolean is_clear)
{
    guint bits = (is_clear ? ~arg.number : arg.number) & 0xFF;
    return arg.kind == ARG_CONSTANT && !arg.symbol && bits && !(bits & (bits - 1))
               ? g_bit_nth_lsf(bits, -1)
               : -1;
}

/* ld a,x; inc a; ld x,a */
static guint change_in_place(const Run *run, Line *at)
{
    Line change = at[1];
    if (!loads_a(at) || !stores_a(at + 2) || !arg_equal(at->from, at[2].to) ||
        change.to.cell != REG_A || at->from.cell == REG_A || run->sheet->stage == STAGE_EXPANDED)
        return 0;
    int bit = only_bit(change.from, change.opcode == AND);
    if ((change.opcode == AND || change.opcode == OR) && bit >= 0 && are_dead(run, 2, FLAGS))
        change = (Line){change.opcode == AND ? RES : SET, .number = bit};
    gboolean is_cheap = is_register(at->from.cell) || are_dead(run, 2, ONLY(REG_A));
    if (change.opcode < INC || change.opcode > SET || !is_cheap)
        return 0;
    Arg place = change.to = at->from;
    replace(at, 3, change);
    if (!are_dead(run, 2, ONLY(REG_A)))
        at[1] = line_of(LD, arg_cell(REG_A), place);
    return 3;
}

/* ld x,a; ld a,#0; sub a,x */
static guint negate(const Run *run, Line *at)
{
    if (!stores_a(at) || !loads_a(at + 1) || !is_number(at[1].from, 0) || at[2].opcode != SUB ||
        !is_simple(at->to) || at[2].from.cell != at->to.cell || !are_dead(run, 2, FLAGS))
        return 0;
    return 1 + replace(at + 1, 2, (Line){NEG, .to = arg_cell(REG_A)});
}

/* rlca; and a,#1; neg */
static guint spread_sign(const Run *run, Line *at)
{
    if (at->opcode != RLCA || at[1].opcode != AND || !is_number(at[1].from, 1) ||
        at[2].opcode != NEG || !are_dead(run, 2, FLAGS))
        return 0;
    return 1 + replace(at + 1, 2, line_of(SBC, arg_cell(REG_A), arg_cell(REG_A)));
}

/* A branch on one bit of A, which may just have been loaded. */
static guint test_bit(const Run *run, Line *at)
{
    guint loads = loads_a(at) && (is_register(at->from.cell) || at->from.index == REG_L);
    Line *test = at + loads, *jump = test + 1;
    if (run->sheet->stage != STAGE_EXPANDED || !jump->condition ||
        !are_dead(run, loads + 1, ONLY(REG_A) | FLAGS) || !are_dead(run, loads, ONLY(REG_A)))
        return 0;
    int bit = only_bit(test->from, FALSE);
    if (test->opcode == CP && bit == 7 && jump->condition >= IF_C) {
        *test = (Line){RLCA, .to = arg_cell(REG_A)};
        jump->condition ^= 1;
    } else if (test->opcode == AND && bit >= 0 && jump->condition < IF_C && loads) {
        replace(at, 2, (Line){BIT, bit, .to = at->from});
    } else {
        return 0;
    }
    return loads + 2;
}

static void apply(Sheet *sheet, const Rule *rules)
{
    guint count = sheet->lines->len;
    g_array_set_size(sheet->lines, count + LONGEST_RUN);
    memset(sheet_line(sheet, count), 0, LONGEST_RUN * sizeof(Line));
    for (Run run = {sheet, 0}; run.start < count;) {
        guint taken = 0;
        for (const Rule *rule = rules; *rule && !taken; rule++)
            taken = (*rule)(&run, sheet_line(sheet, run.start));
        run.start += MAX(taken, 1);
    }
    g_array_set_size(sheet->lines, count);
    sheet_sweep(sheet);
}

gboolean sheet_join_words(Sheet *sheet)
{
    apply(sheet, (const Rule[]){join_sum, join_step, join_shifts, NULL});
    for (guint i = 0; i < sheet->lines->len; i++) {
        const Line *line = sheet_line(sheet, i);
        Scalar scalar;
        if (line->opcode == STEP || line->opcode == SPOIL)
            return FALSE;
        for (int j = 0; j < ARGS; j++)
            if (line->args[j].symbol && scalar_named(line->args[j].symbol, &scalar))
                return FALSE;
    }
    return TRUE;
}

void sheet_rewrite_runs(Sheet *sheet)
{
    apply(sheet, (const Rule[]){simplify, change_in_place, move_directly, keep_in_a, swap_operands,
                                use_source, negate, spread_sign, test_bit, NULL});
}
