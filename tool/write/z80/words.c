/* Lines on words, and addresses, as real instructions. */
#include "tool/write/z80/expand.h"

enum { MOST_STEPS = 4 };

static const Arg PAIRS[REG_H + 1][2] = {
    [REG_B] = {{ARG_CELL, .cell = REG_C}, {ARG_CELL, .cell = REG_B}},
    [REG_D] = {{ARG_CELL, .cell = REG_E}, {ARG_CELL, .cell = REG_D}},
    [REG_H] = {{ARG_CELL, .cell = REG_L}, {ARG_CELL, .cell = REG_H}},
};
#define HL PAIRS[REG_H]

static Line on_words(Opcode opcode, const Arg *to, const Arg *from)
{
    return (Line){opcode, .args = {to[0], to[1], from[0], from[1]}};
}

static int pair_of(const Arg *word)
{
    int high = word[1].cell;
    return is_register(high) && high % 2 == 0 && word[0].cell == high + 1 ? high : NO_CELL;
}

static Registers registers_of(const Arg *word)
{
    return registers_in(word[0]) | registers_in(word[1]);
}

static gboolean is_in_memory(const Expansion *out, const Arg *word)
{
    for (int i = 0; i < 2; i++)
        if (word[i].kind == ARG_CONSTANT || is_register(word[i].cell))
            return FALSE;
    Arg low = address_of_arg(out, word[0]), high = address_of_arg(out, word[1]);
    return same_base(low, high) && low.number + 1 == high.number;
}

gboolean is_whole_word(const Expansion *out, const Arg *word)
{
    return pair_of(word) || is_in_memory(out, word);
}

static gboolean move_halves(Expansion *out, const Line *job, Registers keep, int first)
{
    const Arg *to = &job->to, *from = &job->from;
    if (to[first].cell == from[!first].cell && to[first].cell != from[first].cell)
        return FALSE;
    /* Hardware may care which is read first. */
    return !(first && from->kind == ARG_MEMORY) &&
           expand_move(out, to[first], from[first], keep | registers_in(from[!first])) &&
           expand_move(out, to[!first], from[!first], keep | registers_in(to[first]));
}

static gboolean move_at_once(Expansion *out, const Line *job, Registers keep,
                             int choice G_GNUC_UNUSED)
{
    const Arg *to = &job->to, *from = &job->from;
    gboolean is_z80 = out->sheet->cpu == CPU_Z80;
    Arg address;
    if ((pair_of(to) && (word_address(from, &address) || (is_z80 && is_in_memory(out, from)))) ||
        (is_z80 && pair_of(from) && is_in_memory(out, to)))
        return emit_line(out, on_words(LD_WORD, to, from));
    if (!is_z80 || pair_of(to) + pair_of(from) != REG_D + REG_H || keep & registers_of(from))
        return FALSE;
    return emit_line(
        out, (Line){EX, .reads = PAIR(REG_H), .to = PAIRS[REG_D][0], .to_high = PAIRS[REG_D][1]});
}

static gboolean move_through_pair(Expansion *out, const Line *job, Registers keep, int pair)
{
    Line store = on_words(LD_WORD, &job->to, PAIRS[pair]);
    return out->sheet->cpu == CPU_Z80 && is_in_memory(out, &job->to) && !pair_of(&job->from) &&
           !(keep & PAIR(pair)) && expand_word_move(out, PAIRS[pair], &job->from, keep) &&
           emit_line(out, store);
}

/* The second half is then only a step away. */
static gboolean move_after_pointing(Expansion *out, const Line *job, Registers keep,
                                    int choice G_GNUC_UNUSED)
{
    const Arg *to = &job->to, *from = &job->from, *memory = is_in_memory(out, to) ? to : from;
    return out->sheet->cpu == CPU_SM83 && is_in_memory(out, memory) &&
           expand_pointer(out, *memory, keep | registers_of(from)) &&
           move_halves(out, job, keep, 0);
}

/* For when each half would overwrite the other. */
static gboolean swap_through_a(Expansion *out, const Line *job, Registers keep)
{
    Arg a = arg_cell(REG_A);
    return !(keep & ONLY(REG_A)) &&
           expand_move(out, a, job->from, keep | registers_in(job->from_high)) &&
           expand_move(out, job->to_high, job->from_high, keep | ONLY(REG_A)) &&
           expand_move(out, job->to, a, keep | registers_in(job->to_high));
}

gboolean expand_word_move(Expansion *out, const Arg *to, const Arg *from, Registers keep)
{
    static const Way WAYS[] = {{move_at_once, 0},
                               {move_halves, 0},
                               {move_halves, 1},
                               {move_after_pointing, 0},
                               {move_through_pair, REG_H},
                               {move_through_pair, REG_D},
                               {0}};
    Line job = on_words(LD_WORD, to, from);
    keep &= ~registers_of(to);
    return (arg_equal(to[0], from[0]) && arg_equal(to[1], from[1])) ||
           take_best_way(out, &job, keep, WAYS) || swap_through_a(out, &job, keep);
}

/* Stores a result from HL, which then still points where that word does. */
static gboolean give_hl(Expansion *out, const Arg *to, Registers keep)
{
    guint start = out->lines->len;
    if (!expand_word_move(out, to, HL, keep))
        return FALSE;
    if (pair_of(to) && pair_of(to) != REG_H && out->lines->len == start + 2)
        out->pointed = (Arg){ARG_MEMORY, .index = to[0].cell, .index_high = to[1].cell};
    return TRUE;
}

static gboolean add_halves(Expansion *out, const Line *job, Registers keep, int is_reversed)
{
    const Arg *x = is_reversed ? &job->other : &job->from,
              *y = is_reversed ? &job->from : &job->other;
    Arg a = arg_cell(REG_A), low = job->to;
    if (keep & (ONLY(REG_A) | FLAGS) || low.cell == x[1].cell || low.cell == y[1].cell)
        return FALSE;
    Registers later = keep | registers_in(x[1]) | registers_in(y[1]);
    if (!expand_move(out, a, x[0], later | registers_in(y[0])) ||
        !expand_operation(out, line_of(ADD, a, y[0]), later) ||
        !expand_move(out, low, a, later | ONLY(FLAG_C) | ONLY(REG_A)))
        return FALSE;
    keep |= registers_in(low);
    /* A need not be cleared if the low byte is taken out of it again. */
    if (is_number(x[1], 0) && is_register(low.cell))
        return expand_operation(out, line_of(ADC, a, y[1]), keep) &&
               emit_line(out, line_of(SUB, a, low)) && expand_move(out, job->to_high, a, keep);
    return expand_move(out, a, x[1], keep | registers_in(y[1]) | ONLY(FLAG_C)) &&
           expand_operation(out, line_of(ADC, a, y[1]), keep) &&
           expand_move(out, job->to_high, a, keep);
}

/* `choice` is the pair for the second term, plus 1 to take the terms in reverse. */
static gboolean add_in_hl(Expansion *out, const Line *job, Registers keep, int choice)
{
    const Arg *x = choice % 2 ? &job->other : &job->from,
              *y = choice % 2 ? &job->from : &job->other;
    const Arg *pair = PAIRS[choice & ~1];
    for (int i = 0; i < 2; i++)
        if (pair[i].cell != y[i].cell && (keep | registers_of(x)) & ONLY(pair[i].cell))
            return FALSE;
    return !(keep & (PAIR(REG_H) | ONLY(FLAG_C))) &&
           expand_word_move(out, pair, y, keep | registers_of(x)) &&
           expand_word_move(out, HL, x, keep | registers_of(pair)) &&
           emit_line(out, on_words(ADD_WORD, HL, pair)) && give_hl(out, &job->to, keep);
}

static gboolean add_by_steps(Expansion *out, const Line *job, Registers keep,
                             int choice G_GNUC_UNUSED)
{
    const Arg *pair = pair_of(&job->to) ? &job->to : HL;
    Arg term;
    if (!word_address(&job->other, &term) || term.symbol || ABS(term.number) > MOST_STEPS ||
        keep & registers_of(pair) || !expand_word_move(out, pair, &job->from, keep))
        return FALSE;
    for (int i = 0; i < ABS(term.number); i++)
        emit_line(out, (Line){STEP, term.number < 0 ? -1 : 1, .to = pair[0], .to_high = pair[1]});
    return expand_word_move(out, &job->to, pair, keep);
}

static gboolean expand_with_a_aside(Expansion *out, const Line *job, Registers keep, int spare)
{
    Arg a = arg_cell(REG_A);
    Registers used = registers_of(&job->to) | registers_of(&job->from) | registers_of(&job->other);
    return keep & ONLY(REG_A) && !((keep | used) & ONLY(spare)) &&
           emit_line(out, line_of(LD, arg_cell(spare), a)) &&
           expand_word_operation(out, job, (keep & ~ONLY(REG_A)) | ONLY(spare)) &&
           emit_line(out, line_of(LD, a, arg_cell(spare)));
}

static gboolean double_in_hl(Expansion *out, const Line *job, Registers keep,
                             int choice G_GNUC_UNUSED)
{
    if (keep & (PAIR(REG_H) | FLAGS) || !expand_word_move(out, HL, &job->from, keep))
        return FALSE;
    for (int i = 0; i < job->number; i++)
        emit_line(out, on_words(ADD_WORD, HL, HL));
    return give_hl(out, &job->to, keep);
}

static gboolean double_in_place(Expansion *out, const Line *job, Registers keep,
                                int choice G_GNUC_UNUSED)
{
    gboolean works = !(keep & FLAGS) && expand_word_move(out, &job->to, &job->from, keep);
    keep |= registers_of(&job->to);
    for (int i = 0; i < job->number && works; i++)
        works = expand_operation(out, (Line){SLA, .to = job->to}, keep) &&
                expand_operation(out, (Line){RL, .to = job->to_high}, keep);
    return works;
}

/* Turning a byte round leaves in it the bits of both halves of the result. */
static gboolean double_by_turning(Expansion *out, const Line *job, Registers keep,
                                  int choice G_GNUC_UNUSED)
{
    Arg a = arg_cell(REG_A);
    int count = job->number;
    if (!is_number(job->from_high, 0) || keep & (ONLY(REG_A) | FLAGS) ||
        !expand_move(out, a, job->from, keep))
        return FALSE;
    gboolean swaps = count == 4 && out->sheet->cpu == CPU_SM83;
    for (int i = 0; i < (swaps ? 1 : MIN(count, 8 - count)); i++)
        emit_line(out, (Line){swaps ? SWAP : count <= 4 ? RLCA : RRCA, .to = a});
    keep |= registers_of(&job->to);
    return expand_move(out, job->to, a, keep | ONLY(REG_A)) &&
           emit_line(out, line_of(AND, a, arg_number((1 << count) - 1))) &&
           expand_move(out, job->to_high, a, keep | ONLY(REG_A)) &&
           expand_operation(out, line_of(XOR, a, job->to), keep) &&
           expand_move(out, job->to, a, keep);
}

gboolean expand_word_operation(Expansion *out, const Line *line, Registers keep)
{
    static const Way SUMS[] = {{add_by_steps, 0},
                               {add_in_hl, REG_D},
                               {add_in_hl, REG_D + 1},
                               {add_in_hl, REG_B},
                               {add_in_hl, REG_B + 1},
                               {add_halves, FALSE},
                               {add_halves, TRUE},
                               {expand_with_a_aside, REG_B},
                               {expand_with_a_aside, REG_C},
                               {expand_with_a_aside, REG_D},
                               {expand_with_a_aside, REG_E},
                               {0}};
    static const Way DOUBLES[] = {
        {double_in_hl, 0}, {double_by_turning, 0}, {double_in_place, 0}, {0}};
    static const Way LAST_WAYS[] = {
        {expand_pushed, REG_A}, {expand_pushed, REG_D}, {expand_pushed, REG_B}, {0}};
    keep &= ~registers_of(&line->to);
    return take_best_way(out, line, keep, line->opcode == SUM ? SUMS : DOUBLES) ||
           take_best_way(out, line, keep, LAST_WAYS);
}

/* HL is made from the index and the rest of the address, or from what it holds now. */
static gboolean point(Expansion *out, const Line *job, Registers keep, int is_relative)
{
    Arg address = job->from, zero = arg_number(0);
    Line sum = on_words(SUM, HL, HL);
    if (is_relative) {
        if (!same_base(out->pointed, address))
            return FALSE;
        word_constant(&sum.other, NULL, address.number - out->pointed.number);
    } else {
        sum.from = address.index ? arg_cell(address.index) : zero;
        sum.from_high = address.index_high ? arg_cell(address.index_high) : zero;
        word_constant(&sum.other, address.symbol, address.number);
    }
    if (!(is_relative || address.index ? expand_word_operation(out, &sum, keep)
                                       : expand_word_move(out, HL, &sum.other, keep)))
        return FALSE;
    out->pointed = registers_in(address) & PAIR(REG_H) ? (Arg){0} : address;
    return TRUE;
}

/* A that is to be kept waits in H. */
static gboolean point_in_page(Expansion *out, const Line *job, Registers keep,
                              int choice G_GNUC_UNUSED)
{
    Arg address = job->from, a = arg_cell(REG_A), start[2], page[2];
    g_autofree char *name = g_strconcat(" ", address.symbol, " ", NULL);
    gboolean keeps_a = (keep & ONLY(REG_A)) != 0;
    if (!address.index || !address.symbol || !strstr(out->sheet->unit.paged, name) ||
        keep & FLAGS || (keeps_a && address.index == REG_H))
        return FALSE;
    word_constant(start, address.symbol, address.number);
    word_constant(page, address.symbol, 0);
    if (keeps_a)
        emit_line(out, line_of(LD, HL[1], a));
    emit_line(out, line_of(LD, a, arg_cell(address.index)));
    emit_line(out, line_of(ADD, a, start[0]));
    emit_line(out, line_of(LD, HL[0], a));
    if (keeps_a)
        emit_line(out, line_of(LD, a, HL[1]));
    emit_line(out, line_of(LD, HL[1], page[1]));
    out->pointed = registers_in(address) & PAIR(REG_H) ? (Arg){0} : address;
    return TRUE;
}

gboolean expand_pointer(Expansion *out, Arg place, Registers keep)
{
    static const Way WAYS[] = {{point, TRUE}, {point_in_page, 0}, {point, FALSE}, {0}};
    Arg address = address_of_arg(out, place);
    if (arg_equal(address, out->pointed) ||
        arg_equal(address, (Arg){ARG_MEMORY, .index = REG_L, .index_high = REG_H}))
        return TRUE;
    /* Every way to a constant address is dearer than loading it, but for a step. */
    gboolean is_near = same_base(out->pointed, address) &&
                       (address.index || ABS(address.number - out->pointed.number) == 1);
    return !(keep & PAIR(REG_H)) &&
           take_best_way(out, &(Line){.from = address}, keep, WAYS + !is_near);
}
