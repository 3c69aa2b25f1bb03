/* The body of a lowered function: blocks of unsigned 8- and 16-bit operations on variables.
 *
 * Arithmetic wraps. Memory is bytes, and a word is two of them, low first. A variable has no
 * address, may be assigned many times, and is always assigned whole.
 *
 * Arguments and results are cut into pieces of one or two bytes. The first piece is an operand of
 * the call or return. The others go through the transfer area, which all functions share: OP_PASS
 * puts them there directly before the call or return, and OP_RECEIVE fetches them directly after
 * the entry or call. Its first two bytes are left free for the first piece, and words are at even
 * offsets.
 */
#pragma once

#include <glib.h>

typedef struct Symbol Symbol;

typedef enum {
    OPERAND_NONE,
    OPERAND_CONSTANT, /* `number` */
    OPERAND_VARIABLE, /* the one with the index `number` */
    OPERAND_SYMBOL,   /* the address of `symbol`, plus `number` */
    OPERAND_LOCAL,    /* the address of the function's own memory, plus `number` */
} OperandKind;

typedef enum { BYTE_BOTH, BYTE_LOW, BYTE_HIGH } Part;

typedef struct {
    guint8 kind;  /* an OperandKind */
    guint8 part;  /* a Part: which byte of a word variable or an address is meant */
    guint8 width; /* in bytes, of what is meant; 0 for no operand */
    int number;
    Symbol *symbol;
} Operand;

/* Operands are as wide as the result unless a comment says otherwise. */
typedef enum {
    OP_COPY,
    OP_JOIN, /* the word with the low byte `a` and the high byte `b` */
    OP_ADD,
    OP_SUBTRACT,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_SHIFT_LEFT, /* `b` is a constant byte, from 1 to 7 */
    OP_SHIFT_RIGHT,
    OP_SIGN,      /* 255 if the top bit of the byte `a` is set, otherwise 0 */
    OP_LOAD,      /* from the word `a`, plus the byte or word `b` if there is one, plus `offset` */
    OP_STORE,     /* `c`, to such an address */
    OP_PARAMETER, /* the first piece of the arguments; only as a function's first instruction */
    OP_RECEIVE,   /* from `offset` in the transfer area */
    OP_PASS,      /* `a`, to there */
    OP_CALL,      /* the function at `a`, with the first piece `b` if there is one */
} Operation;

/* The most that a load or store adds to a variable. */
enum { FURTHEST_OFFSET = 253 };

typedef struct {
    Operation operation;
    Operand result, a, b, c;
    int offset; /* 0 in a load or store unless `a` is a variable */
    gboolean is_volatile;
} Instruction;

typedef enum {
    EXIT_JUMP,     /* to `yes` */
    EXIT_IF_EQUAL, /* to `yes` if a == b, otherwise to `no` */
    EXIT_IF_LESS,  /* likewise, if a < b */
    EXIT_RETURN,   /* with the first piece `a`, if there is one */
} Exit;

typedef struct Block {
    guint index;          /* in the function's blocks */
    GArray *instructions; /* of Instruction */
    Exit exit;
    Operand a, b;
    struct Block *yes, *no; /* NULL where the exit has no such way */
} Block;

typedef struct {
    GPtrArray *blocks;  /* of Block, the entry first; NULL if the function is undefined */
    GByteArray *widths; /* of each variable */
    guint local_size;   /* bytes of memory of its own, for locals that have an address */
    guint parameter_width, result_width; /* of the first pieces, or 0 */
    /* It is for a 16-bit CPU: words are kept whole where they can be, and each piece in the
     * transfer area takes two bytes. */
    gboolean in_words;
} Code;

#define NO_OPERAND ((Operand){0})

Operand operand_constant(int width, int value);
Operand operand_part(Operand word, Part part);
gboolean operand_equal(Operand a, Operand b);
gboolean operand_is(Operand operand, int constant);

/* The same address or constant, `offset` further on. */
Operand operand_plus(Operand word, int offset);

Operand code_new_variable(Code *code, int width);
void code_clear(Code *code);

Block *block_new(void);
void block_free(Block *block);

static inline Block *code_block(const Code *code, guint index)
{
    return code->blocks->pdata[index];
}

static inline Instruction *block_instruction(const Block *block, guint index)
{
    return &g_array_index(block->instructions, Instruction, index);
}

/* Calls `visit` on every operand of every instruction and exit, results included. */
void code_visit_operands(const Code *code, void (*visit)(Operand *, gpointer), gpointer context);
