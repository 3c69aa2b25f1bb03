/* Real instructions: their size, their time and their text. */
#include "tool/write/z80/sheet.h"

enum { FURTHEST_BRANCH = 126, HIGH_RAM = 0xFF00 };

static const char *const PAIR_NAMES[] = {
    [REG_A] = "af", [REG_B] = "bc", [REG_D] = "de", [REG_H] = "hl"};

typedef struct {
    int bytes, sm83, z80; /* and cycles. The Z80's include the wait that an MSX adds to each. */
} Price;

static gboolean is_direct(Arg arg)
{
    return !arg.index && (arg.kind == ARG_MEMORY || arg.cell >= FIRST_CELL);
}

static Price word_price(const Line *line)
{
    if (line->opcode != LD_WORD)
        return line->opcode == EX ? (Price){1, 4, 5} : (Price){1, 8, line->opcode == STEP ? 7 : 12};
    if (line->from.kind == ARG_CONSTANT)
        return (Price){3, 12, 11};
    return line->to.cell == REG_L || line->from.cell == REG_L ? (Price){3, 0, 17}
                                                              : (Price){4, 0, 22};
}

static Price price_of(const Sheet *sheet, const Line *line)
{
    Opcode opcode = line->opcode;
    int reaches = line->to.index || line->from.index, constant = line->from.kind == ARG_CONSTANT;
    if (opcode <= LABEL)
        return (Price){0, 0, 0};
    if (opcode <= CALL)
        return opcode == RETURN ? (Price){1, 12, 9} : (Price){3, 12, 11};
    if (opcode >= PUSH)
        return (Price){1, opcode == PUSH ? 16 : 12, 12};
    if (line->to_high.kind)
        return word_price(line);
    if (is_direct(line->to) || is_direct(line->from)) {
        /* The linker puts these in the SM83's high RAM if it can. */
        int cell = MAX(line->to.cell, line->from.cell);
        return (Price){3, cell && sheet_cell(sheet, cell)->kind != CELL_GLOBAL ? 12 : 16, 14};
    }
    if (opcode <= CP)
        return (Price){1 + constant, 4 + 4 * (reaches + constant), 5 + 3 * (reaches + constant)};
    if (opcode <= DEC)
        return reaches ? (Price){1, 12, 12} : (Price){1, 4, 5};
    if (opcode <= BIT || opcode == NEG)
        return reaches ? (Price){2, 16, 17} : (Price){2, 8, 10};
    return (Price){1, 4, 5};
}

int line_cost(const Sheet *sheet, const Line *line)
{
    Price price = price_of(sheet, line);
    return price.bytes + (sheet->cpu == CPU_SM83 ? price.sm83 : price.z80);
}

static void print_address(GString *text, const char *symbol, int number)
{
    if (symbol)
        g_string_append_printf(text, "(%s%+d)", symbol, number);
    else
        g_string_append_printf(text, "(0x%04X)", (guint16)number);
}

static void print_arg(const Sheet *sheet, GString *text, const Arg *arg, gboolean is_word)
{
    const Cell *cell = sheet_cell(sheet, arg->cell);
    Arg address;
    if (arg->index) {
        g_string_append_printf(text, "(%s)", PAIR_NAMES[arg->index_high]);
    } else if (is_register(arg->cell)) {
        g_string_append(text,
                        is_word ? PAIR_NAMES[arg[1].cell] : (char[]){" abcdehl"[arg->cell], 0});
    } else if (arg->kind != ARG_CONSTANT) {
        print_address(text, arg->cell ? cell->symbol : arg->symbol,
                      arg->cell ? cell->offset : arg->number);
    } else if (is_word && word_address(arg, &address)) {
        print_address(g_string_append_c(text, '#'), address.symbol, address.number);
    } else if (arg->symbol) {
        print_address(g_string_append(text, arg->is_high ? "#>" : "#<"), arg->symbol, arg->number);
    } else {
        g_string_append_printf(text, "#%d", arg->number);
    }
}

static void print_operation(const Sheet *sheet, GString *text, const Line *line)
{
    Opcode opcode = line->opcode;
    const char *mnemonic =
        opcode == STEP ? (line->number < 0 ? "dec" : "inc") : OPCODE_INFO[opcode].mnemonic;
    const Arg *memory = line->to.kind == ARG_MEMORY ? &line->to : &line->from;
    gboolean is_sm83 = sheet->cpu == CPU_SM83;
    if (is_sm83 && memory->kind == ARG_MEMORY && !memory->symbol &&
        (guint16)memory->number >= HIGH_RAM)
        mnemonic = "ldh";
    g_string_append(text, is_sm83 && opcode == NEG ? "cpl\n\tinc\ta" : mnemonic);
    if (opcode >= RLCA && opcode <= CCF)
        return;
    g_string_append_c(text, '\t');
    if (opcode >= RES && opcode <= BIT)
        g_string_append_printf(text, "%d, ", line->number);
    if (opcode >= PUSH)
        g_string_append(text, PAIR_NAMES[line->number]);
    else
        print_arg(sheet, text, &line->to, line->to_high.kind);
    if (line->from.kind)
        print_arg(sheet, g_string_append(text, ", "), &line->from, line->to_high.kind);
    if (opcode == EX)
        g_string_append(text, ", hl");
}

/* The SM83 can step HL as it moves A through it. */
static gboolean print_stepping_move(const Sheet *sheet, GString *text, guint index)
{
    const Line *line = sheet_line(sheet, index), *step = line + 1;
    gboolean loads = line->from.index == REG_L;
    const Arg *other = loads ? &line->to : &line->from;
    if (sheet->cpu != CPU_SM83 || line->opcode != LD || (!loads && line->to.index != REG_L) ||
        step->opcode != STEP || step->to.cell != REG_L || !is_register(other->cell) ||
        other->cell >= REG_H || (other->cell != REG_A && is_live(sheet, index, REG_A)))
        return FALSE;
    char name = " abcde"[other->cell], sign = step->number < 0 ? '-' : '+';
    if (name != 'a' && !loads)
        g_string_append_printf(text, "ld\ta, %c\n\t", name);
    g_string_append_printf(text, loads ? "ld\ta, (hl%c)" : "ld\t(hl%c), a", sign);
    if (name != 'a' && loads)
        g_string_append_printf(text, "\n\tld\t%c, a", name);
    return TRUE;
}

/* On the Z80 a short jump is the slower when it is taken. */
static void print_jump(const Sheet *sheet, GString *text, const Line *line, int distance)
{
    static const char *const CONDITIONS[] = {
        [IF_Z] = "z", [IF_NZ] = "nz", [IF_C] = "c", [IF_NC] = "nc"};
    gboolean is_short = ABS(distance) <= FURTHEST_BRANCH - 3 &&
                        (sheet->cpu == CPU_SM83 || (line->condition && distance > 0));
    g_string_append(text, line->opcode == RETURN ? "ret" : is_short ? "jr\t" : "jp\t");
    if (line->condition)
        g_string_append_printf(text, line->opcode == RETURN ? "\t%s" : "%s, ",
                               CONDITIONS[line->condition]);
    if (line->opcode == JUMP)
        g_string_append_printf(text, "%d$", line->number + 1);
}

/* Prints a line, and gives whether the next one is done too. */
static gboolean print_line(const Sheet *sheet, GString *text, guint index, int distance)
{
    const Line *line = sheet_line(sheet, index);
    gboolean is_last = index + 1 == sheet->lines->len;
    if (line->opcode == CALL) {
        gboolean ends = !is_last && line[1].opcode == RETURN && !line[1].condition;
        g_string_append_printf(text, "%s\t%s", ends ? "jp" : "call", line->callee);
        return ends;
    }
    if (line->opcode <= RETURN)
        print_jump(sheet, text, line, distance);
    else if (!is_last && print_stepping_move(sheet, text, index))
        return TRUE;
    else if (line->opcode == LD && line->to.cell == REG_A && is_number(line->from, 0) &&
             !(live_registers(sheet, index) & FLAGS))
        g_string_append(text, "xor\ta, a");
    else
        print_operation(sheet, text, line);
    return FALSE;
}

char *sheet_print(const Sheet *sheet)
{
    guint count = sheet->lines->len;
    g_autofree guint *labels = label_lines(sheet);
    g_autofree int *addresses = g_new0(int, count + 1); /* no nearer together than they will be */
    for (guint i = 0; i < count; i++)
        addresses[i + 1] = addresses[i] + price_of(sheet, sheet_line(sheet, i)).bytes;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "\t.area _CODE\n%s::\n", sheet->unit.name);
    for (guint i = 0; i < count; i++) {
        const Line *line = sheet_line(sheet, i);
        int distance = line->opcode == JUMP ? addresses[labels[line->number]] - addresses[i] : 0;
        if (line->opcode == LABEL)
            g_string_append_printf(text, "%d$:", line->number + 1);
        else
            i += print_line(sheet, g_string_append_c(text, '\t'), i, distance);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
