/* Follows which cells hold the same value. A load of what is there already goes, and a value is
 * read from the cell that suits best, which leaves its copies unread. Sums are remembered, so that
 * an access through a pair becomes one to the address that the pair was made from. */
#include "tool/support/report.h"
#include "tool/write/z80/sheet.h"

enum { FIRST_UNKNOWN = 256 }; /* a value below it is that number */

typedef struct {
    Arg constant; /* if it is one */
    int terms[2]; /* if it is a sum */
    int low;      /* for the high byte of a sum of words, the low byte */
    gboolean is_sum;
} Value;

/* The zero flag holds the value that it was set from, and the carry the sum that it came out of. */
typedef struct {
    int value, since;
} Holding;

typedef struct {
    Sheet *sheet;
    GArray *values;
    GArray *constants; /* the values that have a symbol */
    GArray *held;      /* of Holding, by cell */
    GArray **arrivals; /* for each label, what is held on all the ways there so far */
    guint *reads;      /* how many lines read each cell */
    guint line;
    int clock;
} Knowledge;

static Value *value_at(const Knowledge *known, int value)
{
    return &g_array_index(known->values, Value, value);
}

static int new_value(const Knowledge *known, Value value)
{
    g_array_append_val(known->values, value);
    return (int)known->values->len - 1;
}

/* 0 stands for a value that nothing else is known to hold, so `value` is kept one higher. */
static Holding *holding(const Knowledge *known, int cell)
{
    if (cell >= (int)known->held->len)
        g_array_set_size(known->held, cell + 1);
    return &g_array_index(known->held, Holding, cell);
}

static void hold(Knowledge *known, int cell, int value)
{
    *holding(known, cell) = (Holding){value + 1, ++known->clock};
}

static void forget(const Knowledge *known, int cell)
{
    holding(known, cell)->value = 0;
}

static int held_in(Knowledge *known, int cell)
{
    if (!holding(known, cell)->value)
        hold(known, cell, new_value(known, (Value){0}));
    return holding(known, cell)->value - 1;
}

static int value_of(Knowledge *known, Arg arg)
{
    if (arg.kind != ARG_CONSTANT)
        return arg.cell ? held_in(known, arg.cell) : new_value(known, (Value){0});
    if (!arg.symbol)
        return arg.number;
    for (guint i = 0; i < known->constants->len; i++)
        if (arg_equal(value_at(known, g_array_index(known->constants, int, i))->constant, arg))
            return g_array_index(known->constants, int, i);
    int value = new_value(known, (Value){.constant = arg});
    g_array_append_val(known->constants, value);
    return value;
}

/* How well a cell suits as the source of a value; 0 if it will not do. */
static int merit(const Knowledge *known, int index, gboolean may_be_global)
{
    const Cell *cell = sheet_cell(known->sheet, index);
    switch (known->sheet->stage) {
    case STAGE_READ:
        return cell->kind == CELL_VARIABLE ? 2 - cell->is_borrowed : 0;
    case STAGE_LOOSE:
        return cell->kind == CELL_VARIABLE || (may_be_global && cell->kind >= CELL_TRANSFER);
    case STAGE_ALLOTTED: /* A and HL are left free for `expand` */
        return index >= REG_B && index <= REG_E ? 2 : index >= FIRST_CELL;
    default:
        return is_register(index);
    }
}

/* Of equally good cells, the one that has held it longest. */
static int best_holder(const Knowledge *known, int value, gboolean may_be_global)
{
    int best = NO_CELL, most = 0;
    const Holding *held = holding(known, NO_CELL);
    for (int cell = REG_A; cell < (int)known->held->len; cell++) {
        int worth = held[cell].value == value + 1 ? merit(known, cell, may_be_global) : 0;
        if (worth > most || (worth && worth == most && held[cell].since < held[best].since)) {
            best = cell;
            most = worth;
        }
    }
    return best;
}

static gboolean add_constant(const Knowledge *known, int low, int high, Arg *address)
{
    Arg term;
    if (!word_address((Arg[]){value_at(known, low)->constant, value_at(known, high)->constant},
                      &term) ||
        (term.symbol && address->symbol))
        return FALSE;
    address->symbol = term.symbol ? term.symbol : address->symbol;
    address->number = (gint16)(address->number + term.number);
    return TRUE;
}

/* If a word is a constant plus another word, moves the constant to `address`. */
static gboolean peel(const Knowledge *known, int *low, int *high, Arg *address)
{
    const Value *below = value_at(known, *low), *above = value_at(known, *high);
    for (int i = 0; i < 4 && above->is_sum && above->low && above->low == *low; i++) {
        if (add_constant(known, below->terms[i / 2], above->terms[i % 2], address)) {
            *low = below->terms[!(i / 2)];
            *high = above->terms[!(i % 2)];
            return TRUE;
        }
    }
    return FALSE;
}

static void find_index(Knowledge *known, Arg *memory)
{
    Arg address = *memory;
    int low = held_in(known, memory->index);
    int high = memory->index_high ? held_in(known, memory->index_high) : 0;
    for (gboolean is_borrowed = TRUE; is_borrowed;) {
        if (add_constant(known, low, high, &address)) {
            *memory = (Arg){ARG_MEMORY, .symbol = address.symbol, .number = address.number};
            return;
        }
        address.index = best_holder(known, low, FALSE);
        address.index_high = high ? best_holder(known, high, FALSE) : NO_CELL;
        if (address.index && (address.index_high || !high)) {
            *memory = address;
            is_borrowed = sheet_cell(known->sheet, address.index)->is_borrowed ||
                          sheet_cell(known->sheet, address.index_high)->is_borrowed;
        }
        if (known->sheet->stage != STAGE_READ || !peel(known, &low, &high, &address))
            return;
    }
}

/* Memory that is reached by the name of a scalar is a cell, unless the name says otherwise. */
static void name_cell(Sheet *sheet, Arg *memory)
{
    Scalar scalar;
    if (!memory->symbol || !scalar_named(memory->symbol, &scalar))
        return;
    *memory = (Arg){ARG_MEMORY, .symbol = scalar.area, .number = scalar.offset + memory->number};
    if (!scalar.is_volatile)
        *memory =
            arg_cell(sheet_cell_at(sheet,
                                   g_strcmp0(scalar.area, "_" C_VARIABLES) == 0 ? CELL_VARIABLE
                                   : g_strcmp0(scalar.area, "_" C_SCRATCH) == 0 ? CELL_TRANSFER
                                                                                : CELL_GLOBAL,
                                   scalar.area, memory->number));
}

static void improve_source(Knowledge *known, const Line *line, Arg *source)
{
    const Sheet *sheet = known->sheet;
    int value = value_of(known, *source), cell = source->cell;
    Arg constant = value_at(known, value)->constant;
    CellKind kind = sheet_cell(sheet, cell)->kind;
    gboolean is_read_once = sheet->stage == STAGE_LOOSE && known->reads[cell] == 1;
    int best = best_holder(known, value, is_read_once);
    if (sheet->stage == STAGE_EXPANDED) {
        /* Only A can be stored without HL. */
        if (best && line->opcode <= CP && (is_register(line->to.cell) || line->to.index == REG_L) &&
            (line->opcode == LD || best != REG_A))
            *source = arg_cell(best);
    } else if (cell == REG_A) {
        /* An address is easier to work out while A is free. */
        if (sheet->stage == STAGE_LOOSE && line->to.index && constant.kind)
            *source = constant;
        else if (sheet->stage == STAGE_LOOSE && line->to.index && best &&
                 is_live(sheet, known->line, best))
            *source = arg_cell(best);
    } else if (kind == CELL_VARIABLE || (sheet->stage == STAGE_ALLOTTED && kind != CELL_REGISTER)) {
        /* The low byte of a result is written before the high bytes are read. */
        gboolean is_overwritten = line->to_high.kind && source != &line->from &&
                                  source != &line->other && best == line->to.cell;
        if (constant.kind)
            *source = constant;
        else if (best && !is_overwritten)
            *source = arg_cell(best);
    }
}

static void improve_args(Knowledge *known, Line *line)
{
    for (int i = 0; i < ARGS; i++) {
        Arg *arg = &line->args[i];
        if (arg->index && !is_register(arg->index) && !is_register(arg->index_high))
            find_index(known, arg);
        if (arg->kind == ARG_MEMORY && !arg->index && known->sheet->stage == STAGE_READ)
            name_cell(known->sheet, arg);
        if (i >= 2 && arg->kind && arg->kind != ARG_MEMORY &&
            (line->opcode == LD || arg->cell != REG_A))
            improve_source(known, line, arg);
    }
}

static gboolean is_idle(Knowledge *known, const Line *line)
{
    const Sheet *sheet = known->sheet;
    if (sheet->stage == STAGE_READ || !line->to.cell)
        return FALSE;
    if (line->opcode == OR && line->from.cell == REG_A)
        return held_in(known, FLAG_Z) == held_in(known, REG_A) &&
               !is_live(sheet, known->line, FLAG_C);
    return (line->opcode == LD || line->opcode == LD_WORD) &&
           (sheet_cell(sheet, line->to.cell)->kind != CELL_GLOBAL ||
            line->to.cell == line->from.cell) &&
           held_in(known, line->to.cell) == value_of(known, line->from) &&
           (!line->to_high.kind ||
            held_in(known, line->to_high.cell) == value_of(known, line->from_high));
}

static gboolean is_in_memory(const Sheet *sheet, Arg arg)
{
    CellKind kind = sheet_cell(sheet, arg.cell)->kind;
    return arg.kind == ARG_MEMORY || kind > CELL_VARIABLE;
}

/* Whether its real instructions are likely to need A, which is then better not kept. */
static gboolean wants_a(const Sheet *sheet, const Line *line)
{
    if (sheet->stage == STAGE_READ || sheet->stage == STAGE_EXPANDED || line->to.cell == REG_A)
        return FALSE;
    return line->to_high.kind || line->to.index ||
           (line->opcode == LD && line->from.cell != REG_A &&
            (is_in_memory(sheet, line->to) || is_in_memory(sheet, line->from)));
}

static void forget_changes(const Knowledge *known, const Line *line)
{
    const Sheet *sheet = known->sheet;
    Effect effect = effect_of(sheet, line);
    for (const int *cell = effect.writes; *cell; cell++)
        forget(known, *cell);
    if (wants_a(sheet, line))
        forget(known, REG_A);
    if (sheet->stage != STAGE_EXPANDED && (line->to.index || line->from.index))
        forget(known, FLAG_Z);
    if (line->opcode != CALL && line->to.kind != ARG_MEMORY)
        return;
    for (int cell = FIRST_CELL; cell < (int)known->held->len; cell++) {
        CellKind kind = sheet_cell(sheet, cell)->kind;
        if (kind == CELL_GLOBAL ||
            (line->opcode == CALL && (kind == CELL_SCRATCH || kind == CELL_TRANSFER)))
            forget(known, cell);
    }
}

static void follow_step(Knowledge *known, const Line *line)
{
    int low = held_in(known, line->to.cell), high = held_in(known, line->to_high.cell);
    Arg address = {ARG_MEMORY, .number = line->number}, word[2];
    if (add_constant(known, low, high, &address)) {
        word_constant(word, address.symbol, address.number);
        low = value_of(known, word[0]);
        high = value_of(known, word[1]);
    } else {
        word_constant(word, NULL, line->number);
        low = new_value(known, (Value){.terms = {low, word[0].number}, .is_sum = TRUE});
        high = new_value(known, (Value){.terms = {high, word[1].number}, low, TRUE});
    }
    hold(known, line->to.cell, low);
    hold(known, line->to_high.cell, high);
}

static void follow(Knowledge *known, const Line *line)
{
    Opcode opcode = line->opcode;
    if (opcode == STEP) {
        follow_step(known, line);
        return;
    }
    int from = line->from.kind ? value_of(known, line->from) : 0, a = held_in(known, REG_A);
    int from_high = opcode == LD_WORD ? value_of(known, line->from_high) : 0;
    int carry = held_in(known, FLAG_C);
    forget_changes(known, line);
    if (!line->to.cell)
        return;
    if (opcode == LD || opcode == LD_WORD)
        hold(known, line->to.cell, from);
    if (opcode == LD_WORD && line->to_high.cell)
        hold(known, line->to_high.cell, from_high);
    if (opcode == ADD || (opcode == ADC && value_at(known, carry)->is_sum))
        hold(known, REG_A,
             new_value(known, (Value){.terms = {a, from}, opcode == ADC ? carry : 0, TRUE}));
    if (opcode == ADD)
        hold(known, FLAG_C, held_in(known, REG_A));
    if (line->from.cell == REG_A && (opcode == OR || opcode == XOR))
        hold(known, REG_A, opcode == OR ? a : 0);
    if (opcode >= ADD && opcode <= SWAP && opcode != CP)
        hold(known, FLAG_Z, held_in(known, line->to.cell));
}

static void arrive(Knowledge *known, int label)
{
    GArray *arrival = known->arrivals[label];
    if (!arrival)
        known->arrivals[label] = g_array_copy(known->held);
    for (guint i = 0; arrival && i < arrival->len; i++)
        if (g_array_index(arrival, Holding, i).value != holding(known, (int)i)->value)
            g_array_index(arrival, Holding, i).value = 0;
}

/* Forgets what may change on the way back to the label at this line. */
static void enter_loop(const Knowledge *known, const guint *labels)
{
    const Sheet *sheet = known->sheet;
    guint count = sheet->lines->len, head = known->line;
    g_autofree guint8 *inside = g_malloc0(count + 1);
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        for (guint i = count; i-- > 0;) {
            const Line *line = sheet_line(sheet, i);
            guint target = line->opcode == JUMP ? labels[line->number] : count;
            if (inside[i] || !((target == head ? i > head : inside[target]) ||
                               (falls_through(line) && i + 1 != head && inside[i + 1])))
                continue;
            grew = inside[i] = TRUE;
            /* Which cell an access means is not known until its line is reached. */
            if (sheet->stage == STAGE_READ || (i == 0 && head != 0)) {
                g_array_set_size(known->held, 0);
                return;
            }
            forget_changes(known, line);
        }
    }
}

static void reach_label(Knowledge *known, const guint *labels, const guint8 *is_loop)
{
    int label = sheet_line(known->sheet, known->line)->number;
    if (!known->line || falls_through(sheet_line(known->sheet, known->line - 1)))
        arrive(known, label);
    g_array_set_size(known->held, 0);
    if (known->arrivals[label])
        g_array_append_vals(known->held, known->arrivals[label]->data, known->arrivals[label]->len);
    g_clear_pointer(&known->arrivals[label], g_array_unref);
    if (is_loop[label])
        enter_loop(known, labels);
}

void sheet_reuse_values(Sheet *sheet)
{
    g_autoptr(GArray) values = g_array_new(FALSE, TRUE, sizeof(Value));
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) held = g_array_new(FALSE, TRUE, sizeof(Holding));
    g_autofree GArray **arrivals = g_new0(GArray *, sheet->labels + 1);
    g_autofree guint *reads = g_new0(guint, sheet->cells->len), *labels = label_lines(sheet);
    g_autofree guint8 *is_loop = g_malloc0(sheet->labels + 1);
    Knowledge known = {sheet, values, constants, held, arrivals, reads, 0, 0};
    for (int number = 0; number < FIRST_UNKNOWN; number++)
        new_value(&known, (Value){.constant = arg_number(number)});
    for (guint i = 0; i < sheet->lines->len; i++) {
        const Line *line = sheet_line(sheet, i);
        Effect effect = effect_of(sheet, line);
        for (const int *cell = effect.reads; *cell; cell++)
            reads[*cell]++;
        if (line->opcode == JUMP && labels[line->number] < i)
            is_loop[line->number] = TRUE;
    }
    for (; known.line < sheet->lines->len; known.line++) {
        Line *line = sheet_line(sheet, known.line);
        if (line->opcode == LABEL)
            reach_label(&known, labels, is_loop);
        if (line->opcode == JUMP && labels[line->number] > known.line)
            arrive(&known, line->number);
        if (line->opcode <= RETURN)
            continue;
        improve_args(&known, line);
        if (is_idle(&known, line))
            *line = (Line){0};
        else
            follow(&known, line);
    }
    sheet_sweep(sheet);
}
