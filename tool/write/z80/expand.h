/* Real instructions for a line. Each job can be done in several ways: all are tried, and the
 * cheapest stays. `keep` is always the registers and flags that must be as they were afterwards,
 * the job's own result aside. A job that gives FALSE may leave lines behind. */
#pragma once

#include "tool/write/z80/sheet.h"

typedef struct {
    const Sheet *sheet;
    GArray *lines;
    Arg pointed; /* the memory whose address HL holds, if that is known */
    Arg wanted;  /* the next that will need an address worked out */
} Expansion;

typedef struct {
    gboolean (*run)(Expansion *out, const Line *job, Registers keep, int choice);
    int choice;
} Way;

gboolean take_best_way(Expansion *out, const Line *job, Registers keep, const Way *ways);
gboolean emit_line(Expansion *out, Line line); /* gives TRUE */

/* The registers that must hold their values for an Arg to be read. */
Registers registers_in(Arg arg);

/* Where a cell or memory lies, as memory. */
Arg address_of_arg(const Expansion *out, Arg arg);

/* expand.c */
gboolean expand_move(Expansion *out, Arg to, Arg from, Registers keep);
gboolean expand_operation(Expansion *out, Line line, Registers keep);

/* words.c. A word is two Args, low first. */
gboolean expand_pointer(Expansion *out, Arg place, Registers keep); /* makes HL point at it */
gboolean expand_word_move(Expansion *out, const Arg *to, const Arg *from, Registers keep);
gboolean expand_word_operation(Expansion *out, const Line *line, Registers keep);
gboolean is_whole_word(const Expansion *out, const Arg *word); /* a pair, or neighbours in memory */

/* Does a job with a pair, or AF for REG_A, pushed meanwhile. */
gboolean expand_pushed(Expansion *out, const Line *job, Registers keep, int pair);

static inline gboolean same_base(Arg a, Arg b)
{
    b.number = a.number;
    return a.kind && arg_equal(a, b);
}
