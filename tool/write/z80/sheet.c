#include "tool/write/z80/sheet.h"

#include "tool/lower/live.h"

enum { CHANGES = READS | WRITES, SETS_FLAGS = SETS_Z | SETS_CARRY, WORKS = CHANGES | SETS_FLAGS };

const OpcodeInfo OPCODE_INFO[OPCODES] = {
    [LD] = {"ld", WRITES},
    [ADD] = {"add", WORKS | COMMUTES},
    [ADC] = {"adc", WORKS | COMMUTES | READS_CARRY},
    [SUB] = {"sub", WORKS},
    [SBC] = {"sbc", WORKS | READS_CARRY},
    [AND] = {"and", WORKS | COMMUTES},
    [XOR] = {"xor", WORKS | COMMUTES},
    [OR] = {"or", WORKS | COMMUTES},
    [CP] = {"cp", READS | SETS_FLAGS},
    [INC] = {"inc", CHANGES | SETS_Z},
    [DEC] = {"dec", CHANGES | SETS_Z},
    [SLA] = {"sla", WORKS},
    [SRA] = {"sra", WORKS},
    [SRL] = {"srl", WORKS},
    [RL] = {"rl", WORKS | READS_CARRY},
    [RR] = {"rr", WORKS | READS_CARRY},
    [RLC] = {"rlc", WORKS},
    [RRC] = {"rrc", WORKS},
    [SWAP] = {"swap", WORKS},
    [RES] = {"res", CHANGES},
    [SET] = {"set", CHANGES},
    [BIT] = {"bit", READS | SETS_Z},
    [RLCA] = {"rlca", WORKS},
    [RRCA] = {"rrca", WORKS},
    [RLA] = {"rla", WORKS | READS_CARRY},
    [RRA] = {"rra", WORKS | READS_CARRY},
    [CPL] = {"cpl", CHANGES},
    [NEG] = {"neg", WORKS},
    [SCF] = {"scf", SETS_CARRY},
    [CCF] = {"ccf", SETS_CARRY | READS_CARRY},
    [SPOIL] = {NULL, WRITES},
    [SUM] = {NULL, WRITES | SETS_FLAGS},
    [DOUBLE] = {NULL, WRITES | SETS_FLAGS},
    [STEP] = {NULL, CHANGES},
    [LD_WORD] = {"ld", WRITES},
    [ADD_WORD] = {"add", CHANGES | SETS_CARRY},
    [EX] = {"ex", CHANGES},
    [PUSH] = {"push", 0},
    [POP] = {"pop", 0},
};

Sheet *sheet_new(Cpu cpu, const CUnit *unit)
{
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){.cpu = cpu,
                     .unit = *unit,
                     .lines = g_array_new(FALSE, TRUE, sizeof(Line)),
                     .cells = g_array_new(FALSE, TRUE, sizeof(Cell))};
    g_array_set_size(sheet->cells, FIRST_CELL);
    return sheet;
}

Sheet *sheet_copy(const Sheet *sheet)
{
    Sheet *copy = g_memdup2(sheet, sizeof *sheet);
    copy->lines = g_array_copy(sheet->lines);
    copy->cells = g_array_copy(sheet->cells);
    copy->live = NULL;
    return copy;
}

void sheet_free(Sheet *sheet)
{
    g_array_unref(sheet->lines);
    g_array_unref(sheet->cells);
    g_free(sheet->live);
    g_free(sheet);
}

int sheet_add_cell(Sheet *sheet, Cell cell)
{
    g_array_append_val(sheet->cells, cell);
    return (int)sheet->cells->len - 1;
}

int sheet_cell_at(Sheet *sheet, CellKind kind, const char *symbol, int offset)
{
    for (int i = (int)sheet->cells->len; i-- > FIRST_CELL;) {
        const Cell *cell = sheet_cell(sheet, i);
        if (cell->offset == offset && cell->symbol == symbol && cell->kind == kind)
            return i;
    }
    return sheet_add_cell(sheet, (Cell){kind, symbol, .offset = offset});
}

gboolean arg_equal(Arg a, Arg b)
{
    return a.kind == b.kind && a.cell == b.cell && a.index == b.index &&
           a.index_high == b.index_high && a.symbol == b.symbol && a.number == b.number &&
           a.is_high == b.is_high;
}

void word_constant(Arg *word, const char *symbol, int number)
{
    for (int i = 0; i < 2; i++)
        word[i] = symbol ? (Arg){ARG_CONSTANT, .symbol = symbol, .number = number, .is_high = i}
                         : arg_number((guint16)number >> 8 * i);
}

gboolean word_address(const Arg *word, Arg *address)
{
    Arg low = word[0], high = word[1];
    *address =
        (Arg){ARG_MEMORY, .symbol = low.symbol,
              .number = low.symbol ? low.number : (gint16)(low.number | (guint8)high.number << 8)};
    return low.kind == ARG_CONSTANT && high.kind == ARG_CONSTANT && low.symbol == high.symbol &&
           (!low.symbol || (low.number == high.number && !low.is_high && high.is_high));
}

static void note(int **list, int cell)
{
    if (cell)
        *(*list)++ = cell;
}

static void note_all(int **list, Registers registers)
{
    for (int cell = REG_A; registers >> cell; cell++)
        if (registers & ONLY(cell))
            note(list, cell);
}

static Registers other_writes(const Line *line)
{
    guint traits = OPCODE_INFO[line->opcode].traits;
    if (line->opcode == CALL)
        return ONLY(FIRST_CELL) - ONLY(REG_A);
    if (line->opcode == POP)
        return line->number == REG_A ? ONLY(REG_A) | FLAGS : PAIR(line->number);
    return (traits & SETS_Z ? ONLY(FLAG_Z) : 0) | (traits & SETS_CARRY ? ONLY(FLAG_C) : 0) |
           (line->opcode == EX ? PAIR(REG_H) : 0);
}

Effect effect_of(const Sheet *sheet, const Line *line)
{
    Opcode opcode = line->opcode;
    guint traits = OPCODE_INFO[opcode].traits;
    Effect effect = {.does_more = (opcode >= LABEL && opcode <= CALL) || opcode >= PUSH};
    int *reads = effect.reads, *writes = effect.writes;
    gboolean ignores_a = line->from.cell == REG_A &&
                         (opcode == XOR || opcode == SUB || opcode == SBC || opcode == CP);
    for (int i = 0; i < ARGS; i++) {
        const Arg *arg = &line->args[i];
        if (!arg->kind)
            continue;
        note(&reads, arg->index);
        note(&reads, arg->index_high);
        if ((i >= 2 || traits & READS) && !ignores_a)
            note(&reads, arg->cell);
        effect.does_more |= arg->kind == ARG_MEMORY;
        if (i < 2 && traits & WRITES) {
            note(&writes, arg->cell);
            effect.does_more |= sheet_cell(sheet, arg->cell)->kind >= CELL_TRANSFER;
        }
    }
    if (line->condition)
        note(&reads, line->condition >= IF_C ? FLAG_C : FLAG_Z);
    note_all(&reads, line->reads | (traits & READS_CARRY ? ONLY(FLAG_C) : 0));
    note_all(&writes, other_writes(line));
    return effect;
}

guint *label_lines(const Sheet *sheet)
{
    guint *lines = g_new0(guint, sheet->labels + 1);
    for (guint i = 0; i < sheet->lines->len; i++)
        if (sheet_line(sheet, i)->opcode == LABEL)
            lines[sheet_line(sheet, i)->number] = i;
    return lines;
}

static gboolean is_useful(const Sheet *sheet, guint line, const Effect *effect)
{
    for (const int *cell = effect->writes; *cell; cell++)
        if (is_live(sheet, line, *cell))
            return TRUE;
    return effect->does_more;
}

/* One pass from the end. What only useless lines read is not live. */
static gboolean spread_life(const Sheet *sheet, const Effect *effects, const guint *labels)
{
    gboolean changed = FALSE;
    g_autofree guint64 *live = g_new0(guint64, sheet->row);
    for (guint i = sheet->lines->len; i-- > 0;) {
        const Line *line = sheet_line(sheet, i);
        guint64 *row = sheet->live + (gsize)i * sheet->row;
        if (!falls_through(line))
            memset(live, 0, sheet->row * sizeof *live);
        for (guint j = 0; j < sheet->row; j++) {
            if (line->opcode == JUMP)
                live[j] |= sheet->live[(gsize)labels[line->number] * sheet->row + j];
            changed |= line->opcode == LABEL && row[j] != live[j];
            row[j] = live[j];
        }
        if (!is_useful(sheet, i, &effects[i]))
            continue;
        for (const int *cell = effects[i].writes; *cell; cell++)
            live[*cell / 64] &= ~(1ULL << *cell % 64);
        for (const int *cell = effects[i].reads; *cell; cell++)
            live[*cell / 64] |= 1ULL << *cell % 64;
    }
    return changed;
}

void sheet_sweep(Sheet *sheet)
{
    guint count = sheet->lines->len, kept = 0;
    g_autofree Effect *effects = g_new(Effect, count + 1);
    g_autofree guint *labels = label_lines(sheet);
    for (guint i = 0; i < count; i++)
        effects[i] = effect_of(sheet, sheet_line(sheet, i));
    sheet->row = sheet->cells->len / 64 + 1;
    g_free(sheet->live);
    sheet->live = g_new0(guint64, ((gsize)count + 1) * sheet->row);
    while (spread_life(sheet, effects, labels))
        continue;
    for (guint i = 0; i < count; i++) {
        if (!is_useful(sheet, i, &effects[i]))
            continue;
        memmove(sheet->live + (gsize)kept * sheet->row, sheet->live + (gsize)i * sheet->row,
                sheet->row * sizeof *sheet->live);
        *sheet_line(sheet, kept++) = *sheet_line(sheet, i);
    }
    g_array_set_size(sheet->lines, kept);
}

int next_live(const Sheet *sheet, guint line, int cell)
{
    const guint64 *row = sheet->live + (gsize)line * sheet->row;
    for (cell++; cell < 64 * (int)sheet->row; cell = (cell | 63) + 1)
        if (row[cell / 64] >> cell % 64)
            return cell + __builtin_ctzll(row[cell / 64] >> cell % 64);
    return NO_CELL;
}

/* A forward branch goes each way half the time, and a loop lies between the ends of a backward one.
 */
double *line_weights(const Sheet *sheet)
{
    static const double RAREST = 1.0 / 16;
    guint count = sheet->lines->len;
    g_autofree guint *labels = label_lines(sheet), *loop_ends = g_new0(guint, count + 1);
    double *weights = g_new0(double, count + 1), share = 1;
    for (guint i = 0; i < count; i++) {
        const Line *line = sheet_line(sheet, i);
        share += weights[i];
        weights[i] = MAX(share, RAREST);
        if (line->opcode == JUMP && labels[line->number] < i) {
            loop_ends[labels[line->number]] = i + 1;
        } else if (line->opcode == JUMP || line->opcode == RETURN) {
            share /= line->condition ? 2 : 1;
            weights[line->opcode == JUMP ? labels[line->number] : count] += share;
        }
        share = falls_through(line) ? share : 0;
    }
    for (guint start = 0; start < count; start++)
        for (guint i = start; i < loop_ends[start]; i++)
            weights[i] = MIN(weights[i] * LOOP_WEIGHT, HEAVIEST);
    return weights;
}
