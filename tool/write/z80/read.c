/* SDCC's text as lines. A and the flags stay as they are. Each other register becomes a variable,
 * which is copied to and from the real one where a call or return has it, and so does each byte of
 * the stack. */
#include "tool/support/report.h"
#include "tool/write/z80/sheet.h"

enum { DEEPEST_STACK = 32 };

typedef struct {
    Sheet *sheet;
    GHashTable *labels;
    int borrowed[REG_L + 1];
    int depth, ix_depth; /* bytes on the stack, now and where IX points */
    GArray *depths;      /* the same at each label, plus 1; 0 until that is known */
    const char *calls;   /* the widths of the arguments of those that are still to come */
    gboolean is_reached, failed;
} Reader;

static void add(const Reader *reader, Line line)
{
    g_array_append_val(reader->sheet->lines, line);
}

static void copy_word(const Reader *reader, const Arg *to, const Arg *from)
{
    for (int i = 0; i < 2; i++)
        add(reader, line_of(LD, to[i], from[i]));
}

static Arg new_variable(const Reader *reader)
{
    return arg_cell(sheet_add_cell(reader->sheet, (Cell){CELL_VARIABLE, .is_borrowed = TRUE}));
}

static void borrowed_pair(const Reader *reader, int high, Arg *word)
{
    word[0] = arg_cell(reader->borrowed[high + 1]);
    word[1] = arg_cell(reader->borrowed[high]);
}

static Registers to_real_pair(const Reader *reader, int high, const Arg *word)
{
    Arg own[2];
    borrowed_pair(reader, high, own);
    copy_word(reader, (Arg[]){arg_cell(high + 1), arg_cell(high)}, word ? word : own);
    return PAIR(high);
}

static void from_real_pair(const Reader *reader, int high)
{
    Arg own[2];
    borrowed_pair(reader, high, own);
    copy_word(reader, own, (Arg[]){arg_cell(high + 1), arg_cell(high)});
}

/* The stack lies after the variables. This is where it holds its `depth`th byte. */
static int stack_offset(Reader *reader, int depth)
{
    reader->failed |= depth < 1 || depth > DEEPEST_STACK;
    return (int)reader->sheet->unit.variables_size + 2 + DEEPEST_STACK - depth;
}

static Arg stack_byte(Reader *reader, int depth)
{
    return arg_cell(sheet_cell_at(reader->sheet, CELL_VARIABLE, intern("_" C_VARIABLES),
                                  stack_offset(reader, depth)));
}

static int argument_pair(const Reader *reader)
{
    return reader->sheet->cpu == CPU_SM83 ? REG_D : REG_H;
}

static int result_pair(const Reader *reader)
{
    return reader->sheet->cpu == CPU_SM83 ? REG_B : REG_D;
}

static int pair_named(const char *text)
{
    return g_str_equal(text, "bc")   ? REG_B
           : g_str_equal(text, "de") ? REG_D
           : g_str_equal(text, "hl") ? REG_H
                                     : NO_CELL;
}

/* A symbol and numbers, added up. Brackets mean nothing in what SDCC writes. */
static Arg read_address(Reader *reader, const char *text)
{
    Arg address = {ARG_MEMORY, .number = 0};
    for (int sign = 1; *text;) {
        gsize length = strcspn(text, "#()+-");
        g_autofree char *term = g_strndup(text, length);
        char *end;
        int number = (int)g_ascii_strtoll(term, &end, 0);
        if (!length) {
            sign = *text == '-' ? -1 : sign;
        } else if (!*end) {
            address.number += sign * number;
            sign = 1;
        } else {
            reader->failed |= address.symbol || sign < 0 || (*term != '_' && !strchr(term, '$')) ||
                              strpbrk(term, "<>&|*");
            address.symbol = intern(term);
        }
        text += MAX(length, 1);
    }
    return address;
}

static void read_word(Reader *reader, const char *text, Arg *word)
{
    if (pair_named(text)) {
        borrowed_pair(reader, pair_named(text), word);
        return;
    }
    if (g_str_equal(text, "(sp)")) {
        word[0] = stack_byte(reader, reader->depth);
        word[1] = stack_byte(reader, reader->depth - 1);
        return;
    }
    word[0] = word[1] = read_address(reader, text);
    word[1].number++;
    if (*text == '#')
        word_constant(word, word[0].symbol, word[0].number);
    else
        reader->failed |= *text != '(';
}

static Arg read_byte(Reader *reader, const char *text)
{
    static const char NAMES[] = "abcdehl";
    if (*text && !text[1] && strchr(NAMES, *text)) {
        int cell = REG_A + (int)(strchr(NAMES, *text) - NAMES);
        return arg_cell(cell == REG_A ? cell : reader->borrowed[cell]);
    }
    Arg word[2];
    if (*text == '#') {
        gboolean is_high = text[1] == '>';
        Arg address = read_address(reader, text + (is_high || text[1] == '<' ? 2 : 1));
        word_constant(word, address.symbol, address.number);
        return word[is_high];
    }
    if (g_str_has_suffix(text, "(ix)"))
        return stack_byte(reader, reader->ix_depth - (int)g_ascii_strtoll(text, NULL, 10));
    reader->failed |= *text != '(';
    int pair = strlen(text) >= 4 ? pair_named((char[]){text[1], text[2], '\0'}) : NO_CELL;
    if (!pair)
        return read_address(reader, text);
    borrowed_pair(reader, pair, word);
    return (Arg){ARG_MEMORY, .index = word[0].cell, .index_high = word[1].cell};
}

static int label_named(const Reader *reader, const char *name)
{
    gpointer key = (gpointer)intern(name);
    if (!g_hash_table_contains(reader->labels, key))
        g_hash_table_insert(reader->labels, key, GINT_TO_POINTER(reader->sheet->labels++));
    return GPOINTER_TO_INT(g_hash_table_lookup(reader->labels, key));
}

/* All ways to a label must have the same on the stack. */
static int reach_label(Reader *reader, const char *name, gboolean arrives)
{
    int label = label_named(reader, name);
    g_array_set_size(reader->depths, reader->sheet->labels);
    int *depth = &g_array_index(reader->depths, int, label);
    reader->failed |= arrives && *depth && *depth != reader->depth + 1;
    reader->depth = *depth ? *depth - 1 : reader->depth;
    *depth = reader->depth + 1;
    return label;
}

/* Calls `callee`, or else the address in `target`. */
static void add_call(Reader *reader, const char *callee, const Arg *target)
{
    if (!*reader->calls) {
        reader->failed = TRUE;
        return;
    }
    int width = *reader->calls++ - '0';
    Registers reads = width == 2   ? to_real_pair(reader, argument_pair(reader), NULL)
                      : width == 1 ? ONLY(REG_A)
                                   : 0;
    if (!callee) {
        gboolean has_hl = !(reads & PAIR(REG_H));
        reads |= to_real_pair(reader, has_hl ? REG_H : REG_B, target);
        callee = has_hl ? CALL_THROUGH_HL : CALL_THROUGH_BC;
    }
    add(reader, (Line){CALL, .reads = reads, .callee = intern(callee)});
    from_real_pair(reader, result_pair(reader));
}

static void add_return(Reader *reader)
{
    guint width = reader->sheet->unit.result_width;
    Registers reads = width == 2   ? to_real_pair(reader, result_pair(reader), NULL)
                      : width == 1 ? ONLY(REG_A)
                                   : 0;
    add(reader, (Line){RETURN, .reads = reads});
    reader->failed |= reader->depth != 0;
    reader->is_reached = FALSE;
}

/* With an address on the stack, it is a jump there. Below that may be the next label, to return to.
 */
static void read_return(Reader *reader)
{
    int depth = reader->depth;
    reader->depth -= MIN(depth, 4);
    if (depth)
        add_call(reader, NULL, (Arg[]){stack_byte(reader, depth), stack_byte(reader, depth - 1)});
    if (depth <= 2)
        add_return(reader);
}

static void read_transfer(Reader *reader, gboolean returns_here, const char *first,
                          const char *second)
{
    static const char *const CONDITIONS[] = {
        [IF_Z] = "Z", [IF_NZ] = "NZ", [IF_C] = "C", [IF_NC] = "NC"};
    const char *target = second ? second : first;
    Condition condition = 0;
    for (Condition i = IF_Z; second && i <= IF_NC; i++)
        condition = g_str_equal(first, CONDITIONS[i]) ? i : condition;
    if (g_str_has_suffix(target, "$")) {
        add(reader, (Line){JUMP, reach_label(reader, target, TRUE), .condition = condition});
        reader->failed |= returns_here || (second && !condition);
        reader->is_reached &= condition != 0;
        return;
    }
    Arg pointer[2];
    borrowed_pair(reader, REG_H, pointer);
    gboolean by_pointer = g_str_equal(target, "(hl)") || g_str_equal(target, CALL_THROUGH_HL);
    reader->failed |= second || (!by_pointer && *target != '_');
    add_call(reader, by_pointer ? NULL : target, pointer);
    if (!returns_here)
        add_return(reader);
}

static void read_push_or_pop(Reader *reader, gboolean pushes, const char *name)
{
    Arg word[2] = {new_variable(reader), arg_cell(REG_A)}, top[2];
    if (g_str_equal(name, "ix"))
        word[1] = new_variable(reader);
    else if (!g_str_equal(name, "af"))
        read_word(reader, name, word);
    reader->depth += pushes ? 2 : 0;
    read_word(reader, "(sp)", top);
    reader->depth -= pushes ? 0 : 2;
    copy_word(reader, pushes ? top : word, pushes ? word : top);
    for (int flag = FLAG_Z; !pushes && word[1].cell == REG_A && flag <= FLAG_C; flag++)
        add(reader, (Line){SPOIL, .to = arg_cell(flag)});
}

/* Makes room for what SDCC spills, or finds it there. The text has no spaces. */
static gboolean read_stack_pointer(Reader *reader, const char *text)
{
    int number = strchr(text, '#') ? (int)g_ascii_strtoll(strchr(text, '#') + 1, NULL, 0) : 0;
    Arg hl[2], address[2];
    if (g_str_equal(text, "incsp") || g_str_equal(text, "decsp")) {
        reader->depth += *text == 'd' ? 1 : -1;
    } else if (g_str_has_prefix(text, "addsp,#")) {
        reader->depth -= number;
    } else if (g_str_equal(text, "addix,sp")) {
        reader->ix_depth = reader->depth;
    } else if (g_str_equal(text, "ldsp,ix")) {
        reader->depth = reader->ix_depth;
    } else if (g_str_has_prefix(text, "ldhlsp,#")) {
        borrowed_pair(reader, REG_H, hl);
        word_constant(address, intern("_" C_VARIABLES "__byte0"),
                      stack_offset(reader, reader->depth - number));
        copy_word(reader, hl, address);
    } else {
        return g_str_equal(text, "ldix,#0");
    }
    return TRUE;
}

/* By bytes, through A, which is put back in case it is wanted. */
static void read_word_sum(Reader *reader, Opcode opcode, const Arg *to, const Arg *from)
{
    Arg a = arg_cell(REG_A), kept = new_variable(reader);
    const Line *last = sheet_line(reader->sheet, reader->sheet->lines->len - 1);
    gboolean has_no_carry = (last->opcode == CP || last->opcode == OR || last->opcode == XOR) &&
                            last->from.cell == REG_A;
    Opcode steps[] = {opcode == SBC && has_no_carry ? SUB : opcode, opcode == ADD ? ADC : opcode};
    add(reader, line_of(LD, kept, a));
    for (int i = 0; i < 2; i++) {
        add(reader, line_of(LD, a, to[i]));
        add(reader, line_of(steps[i], a, from[i]));
        add(reader, line_of(LD, to[i], a));
    }
    add(reader, line_of(LD, a, kept));
    add(reader, (Line){SPOIL, .to = arg_cell(FLAG_Z)});
}

static void read_on_words(Reader *reader, Opcode opcode, const char *first, const char *second)
{
    Arg to[2], from[2] = {0};
    read_word(reader, first, to);
    if (second)
        read_word(reader, second, from);
    if (opcode == INC || opcode == DEC) {
        add(reader, (Line){STEP, opcode == INC ? 1 : -1, .to = to[0], .to_high = to[1]});
    } else if (opcode == LD && second) {
        copy_word(reader, to, from);
    } else if (opcode == EX && second) {
        Arg spare[] = {new_variable(reader), new_variable(reader)};
        reader->failed |= to[0].kind != ARG_CELL;
        copy_word(reader, spare, to);
        copy_word(reader, to, from);
        copy_word(reader, from, spare);
    } else if (opcode == ADD && arg_equal(to[0], from[0])) {
        add(reader, (Line){SLA, .to = to[0]});
        add(reader, (Line){RL, .to = to[1]});
        add(reader, (Line){SPOIL, .to = arg_cell(FLAG_Z)});
    } else if ((opcode == ADD || opcode == SBC) && second) {
        read_word_sum(reader, opcode, to, from);
    } else {
        reader->failed = TRUE;
    }
}

static void read_operation(Reader *reader, Opcode opcode, const char *first, const char *second)
{
    Line line = {opcode, .to = arg_cell(REG_A)};
    if (first && (opcode == PUSH || opcode == POP)) {
        read_push_or_pop(reader, opcode == PUSH, first);
        return;
    }
    if (first && (pair_named(first) || (second && pair_named(second)))) {
        read_on_words(reader, opcode, first, second);
        return;
    }
    if (opcode >= LD && opcode <= CP && second) {
        line = line_of(opcode, read_byte(reader, first), read_byte(reader, second));
    } else if (opcode >= INC && opcode <= SWAP && first && !second) {
        line.to = read_byte(reader, first);
    } else if (opcode >= RES && opcode <= BIT && second) {
        line.number = read_address(reader, first).number;
        line.to = read_byte(reader, second);
    } else {
        reader->failed |= opcode < RLCA || opcode > CCF || first;
    }
    add(reader, line);
    const char *memory = first && *first == '(' ? first : second;
    if (memory && (g_str_equal(memory, "(hl+)") || g_str_equal(memory, "(hl-)")))
        read_on_words(reader, memory[3] == '+' ? INC : DEC, "hl", NULL);
}

static void read_line(Reader *reader, char *text)
{
    gsize length = strcspn(text, " \t");
    if (g_str_has_suffix(text, "$:")) {
        text[length - 1] = '\0';
        add(reader, (Line){LABEL, .number = reach_label(reader, text, reader->is_reached)});
        reader->is_reached = TRUE;
        return;
    }
    char *first = text + length + (text[length] != '\0'), *end = first, *second = NULL;
    text[length] = '\0';
    for (const char *c = first; *c; c++)
        if (!g_ascii_isspace(*c))
            *end++ = *c;
    *end = '\0';
    g_autofree char *whole = g_strconcat(text, first, NULL);
    if (read_stack_pointer(reader, whole))
        return;
    if (strchr(first, ',')) {
        second = strchr(first, ',') + 1;
        second[-1] = '\0';
    }
    Opcode opcode = LD;
    while (opcode < OPCODES && g_strcmp0(OPCODE_INFO[opcode].mnemonic, text) != 0)
        opcode++;
    if (opcode < OPCODES)
        read_operation(reader, opcode, *first ? first : NULL, second);
    else if (g_str_equal(text, "ret") && !*first)
        read_return(reader);
    else if (g_str_equal(text, "call") || g_str_equal(text, "jp") || g_str_equal(text, "jr"))
        read_transfer(reader, *text == 'c', first, second);
    else
        reader->failed = TRUE;
}

static gboolean is_named_twice(const char *assembly, const char *line)
{
    g_autofree char *label = g_strndup(line, strlen(line) - 1);
    return g_str_has_suffix(line, "$:") && strstr(strstr(assembly, label) + 1, label);
}

gboolean sheet_read(Sheet *sheet, const char *assembly)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) depths = g_array_new(FALSE, TRUE, sizeof(int));
    Reader reader = {sheet, labels, .depths = depths, .calls = sheet->unit.call_widths,
                     .is_reached = TRUE};
    for (int depth = 1; depth <= DEEPEST_STACK; depth++)
        sheet_cell(sheet, stack_byte(&reader, depth).cell)->is_borrowed = TRUE;
    for (int cell = REG_B; cell <= REG_L; cell++)
        reader.borrowed[cell] = new_variable(&reader).cell;
    from_real_pair(&reader, argument_pair(&reader));
    g_auto(GStrv) lines = g_strsplit_set(assembly, "\n", -1);
    gboolean has_begun = FALSE;
    for (char **line = lines; *line && !reader.failed; line++) {
        char *text = g_strstrip(g_strdelimit(*line, ";", '\0'));
        /* SDCC leaves an epilogue that nothing reaches after a call that ends the function. */
        if (has_begun && *text && !g_str_has_prefix(text, ".area") &&
            (reader.is_reached || is_named_twice(assembly, text)))
            read_line(&reader, text);
        has_begun |= g_str_has_suffix(text, "::");
    }
    return has_begun && !reader.failed && !*reader.calls;
}
