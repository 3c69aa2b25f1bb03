/* What the two dialects of written C share. c.c writes the unit and its flow of control; cc65.c and
 * sdcc.c each write statements in the forms that their compiler does well and does right. */
#pragma once

#include "tool/write/c.h"
#include "tool/write/homes.h"

typedef struct Writer Writer;

typedef struct {
    const char *(*variable)(Writer *writer, Operand variable);
    void (*begin)(Writer *writer); /* chooses homes, and declares what it needs */
    void (*instruction)(Writer *writer, const Instruction *instruction);
    gboolean takes_parameter; /* the first piece of the arguments is a parameter of the function */
} Dialect;

extern const Dialect CC65_DIALECT, SDCC_DIALECT;

struct Writer {
    const Function *function;
    const Code *code;
    Cpu cpu;
    const Dialect *dialect;
    CUnit *unit;
    Home *homes;
    GString *declarations, *body;
    GStringChunk *strings;
};

/* Formats a piece of text that lasts as long as the writer. */
const char *text(Writer *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);

void statement(Writer *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a line at file scope, unless it is there already. */
void declare(Writer *writer, const char *line);

const char *type_name(int width);
const char *value_text(Writer *writer, Operand operand);

/* A symbol, local or constant as a pointer to bytes. */
const char *pointer_text(Writer *writer, Operand address);

/* The byte or word at an offset in the scratch area or the frame. */
const char *home_text(Writer *writer, Home home, int width);

/* The memory that a load or store names, `start` bytes on, as `width` bytes. */
const char *memory_text(Writer *writer, const Instruction *access, int start, int width);

const char *operator_text(Operation operation);

/* Writes a call, with `argument` in registers unless that is none. */
void write_call(Writer *writer, const Instruction *call, Operand argument);
