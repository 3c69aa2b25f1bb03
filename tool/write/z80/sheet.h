/* One function of SDCC's assembly, for the Z80 or the SM83, while it is being polished.
 *
 * SDCC is given every variable in memory, so it picks instructions quickly and has no registers to
 * get wrong. What it leaves is then improved in stages:
 *
 *     read     its text, with the registers that it borrows turned into variables
 *     values   which cells hold the same value: gives each access its address, and saves loads
 *     runs     short runs of instructions that have a better form; jumps does the same for jumps
 *     webs     a variable of its own for each value that is unrelated to the rest
 *     allot    a register, or else a byte of memory, for each variable
 *     expand   the cheapest real instructions for each line, given the registers that are free
 *     print    the text again
 *
 * Until `expand`, an instruction may have any cell or address where the CPU wants a register.
 */
#pragma once

#include "tool/write/polish.h"

/* A cell is a byte or flag whose every use can be seen. A pair is an even cell and the next. */
enum { NO_CELL, REG_A, REG_B, REG_C, REG_D, REG_E, REG_H, REG_L, FLAG_Z, FLAG_C, FIRST_CELL };

typedef guint Registers; /* a bit for each cell below FIRST_CELL */
#define ONLY(cell) (1U << (cell))
#define PAIR(high) (3U << (high))
#define FLAGS (ONLY(FLAG_Z) | ONLY(FLAG_C))

typedef enum {
    CELL_REGISTER,
    CELL_VARIABLE, /* it has no place yet */
    CELL_SCRATCH,  /* a variable's place, which a call may change */
    CELL_FRAME,    /* a variable's place, which no other code sees */
    CELL_TRANSFER, /* in the transfer area, which callers and callees read */
    CELL_GLOBAL,   /* which any call, or store to other memory, may change */
} CellKind;

typedef struct {
    CellKind kind;
    const char *symbol; /* interned, like every string here */
    int offset;
    gboolean is_borrowed; /* a variable that stands for a register of SDCC's choice */
    int high;             /* for the low half of a word, the variable that is its high half */
} Cell;

typedef enum { ARG_NONE, ARG_CELL, ARG_CONSTANT, ARG_MEMORY } ArgKind;

/* Memory lies at symbol + number + index, and may be hardware. After `expand`, an index is a pair
 * that holds the whole address, and a cell in memory can have one too. */
typedef struct {
    ArgKind kind;
    int cell;
    int index, index_high; /* cells, or NO_CELL for 0 */
    const char *symbol;
    int number;
    gboolean is_high; /* a constant with a symbol is one byte of symbol + number */
} Arg;

// clang-format off
typedef enum {
    GONE, LABEL, JUMP, RETURN, CALL, LD,
    ADD, ADC, SUB, SBC, AND, XOR, OR, CP,                        /* on A and `from` */
    INC, DEC, SLA, SRA, SRL, RL, RR, RLC, RRC, SWAP, RES, SET, BIT, /* on `to` */
    RLCA, RRCA, RLA, RRA, CPL, NEG, SCF, CCF,
    SPOIL,    /* leaves `to`, a flag, with a value that SDCC's own instruction would not */
    SUM,      /* the word `to` is `from` + `other` */
    DOUBLE,   /* the word `to` is `from`, shifted left by `number` */
    STEP,     /* adds `number`, 1 or -1, to the word `to`, and keeps the flags */
    LD_WORD, ADD_WORD, EX,
    PUSH, POP, /* the pair `number`, or AF for REG_A; only the registers `reads` matter */
    OPCODES
} Opcode;
// clang-format on

typedef enum { IF_Z = 2, IF_NZ, IF_C, IF_NC } Condition; /* 0 is always; ^ 1 is the opposite */

enum { ARGS = 6 };
typedef struct {
    Opcode opcode;
    int number; /* of a label, a bit or as above */
    Condition condition;
    Registers reads; /* by a call, return or push */
    const char *callee;
    union {
        Arg args[ARGS];
        struct {
            Arg to, to_high, from, from_high, other, other_high;
        };
    };
} Line;

enum { READS = 1, WRITES = 2, READS_CARRY = 4, SETS_Z = 8, SETS_CARRY = 16, COMMUTES = 32 };
typedef struct {
    const char *mnemonic;
    guint traits; /* READS and WRITES are said of `to` */
} OpcodeInfo;
extern const OpcodeInfo OPCODE_INFO[OPCODES];

typedef enum { STAGE_READ, STAGE_LOOSE, STAGE_ALLOTTED, STAGE_EXPANDED } Stage;

typedef struct {
    Cpu cpu;
    Stage stage;
    CUnit unit; /* the sizes grow as variables get places */
    GArray *lines, *cells;
    int labels;
    guint64 *live; /* a row of bits for each line, as of the last sheet_sweep */
    guint row;
} Sheet;

Sheet *sheet_new(Cpu cpu, const CUnit *unit);
Sheet *sheet_copy(const Sheet *sheet);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

static inline Line *sheet_line(const Sheet *sheet, guint index)
{
    return &g_array_index(sheet->lines, Line, index);
}

static inline Cell *sheet_cell(const Sheet *sheet, int cell)
{
    return &g_array_index(sheet->cells, Cell, cell);
}

int sheet_add_cell(Sheet *sheet, Cell cell);
int sheet_cell_at(Sheet *sheet, CellKind kind, const char *symbol, int offset); /* made if new */

static inline Arg arg_cell(int cell)
{
    return (Arg){ARG_CELL, .cell = cell};
}

static inline Arg arg_number(int number)
{
    return (Arg){ARG_CONSTANT, .number = number & 0xFF};
}

static inline Line line_of(Opcode opcode, Arg to, Arg from)
{
    return (Line){opcode, .to = to, .from = from};
}

static inline gboolean is_register(int cell)
{
    return cell >= REG_A && cell <= REG_L;
}

static inline gboolean is_number(Arg arg, int number)
{
    return arg.kind == ARG_CONSTANT && !arg.symbol && arg.number == number;
}

static inline gboolean falls_through(const Line *line)
{
    return line->condition || (line->opcode != JUMP && line->opcode != RETURN);
}

gboolean arg_equal(Arg a, Arg b);

/* Words are two Args in a row, low first. These are between a constant word and its address. */
void word_constant(Arg *word, const char *symbol, int number);
gboolean word_address(const Arg *word, Arg *address);

typedef struct {
    int reads[16], writes[12]; /* cells, each list ending with NO_CELL */
    gboolean does_more;        /* than write those cells */
} Effect;

Effect effect_of(const Sheet *sheet, const Line *line);

/* Removes the lines that do nothing useful, and finds what is live after each of the rest. */
void sheet_sweep(Sheet *sheet);

static inline gboolean is_live(const Sheet *sheet, guint line, int cell)
{
    return (sheet->live[(gsize)line * sheet->row + cell / 64] >> cell % 64 & 1) != 0;
}

static inline Registers live_registers(const Sheet *sheet, guint line)
{
    return sheet->live[(gsize)line * sheet->row] & (ONLY(FIRST_CELL) - 1);
}

/* The first cell after `cell` that is live after the line, or NO_CELL. */
int next_live(const Sheet *sheet, guint line, int cell);
#define EACH_LIVE(cell, sheet, line) \
    for (int(cell) = next_live(sheet, line, NO_CELL); cell; (cell) = next_live(sheet, line, cell))

guint *label_lines(const Sheet *sheet);   /* for each label, its line */
double *line_weights(const Sheet *sheet); /* for each line, a guess at how often it runs */

/* The stages. Those that give FALSE have met something that they do not know. */
gboolean sheet_read(Sheet *sheet, const char *assembly);
void sheet_reuse_values(Sheet *sheet);
gboolean sheet_join_words(Sheet *sheet);
void sheet_rewrite_runs(Sheet *sheet);
void sheet_straighten(Sheet *sheet);
void sheet_split_webs(Sheet *sheet);
enum { ALLOTMENTS = 5 }; /* ways to choose between variables, of which none is always best */
void sheet_allot(Sheet *sheet, int way);
gboolean sheet_expand(Sheet *sheet);
char *sheet_print(const Sheet *sheet);

/* Of a real instruction: cycles, plus a little for each byte. */
int line_cost(const Sheet *sheet, const Line *line);
