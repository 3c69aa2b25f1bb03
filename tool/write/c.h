/* Writes one lowered function as one translation unit of plain C, for cc65 or SDCC.
 *
 * The text depends on that function alone, so what the compiler makes of it can be kept by content.
 * It defines the function and no data. The symbols below are C names: assembly adds an underscore.
 *
 * Nothing is passed on the stack. A call to C on the 6502 passes every argument in the scratch
 * area, and to assembly its one byte in A. On the SM83 and Z80 the first argument is in registers,
 * as sdcccall(1) has it, and the rest are in the scratch area. The first two bytes of a result are
 * in registers. So a trampoline must keep A and X on the way back on the 6502; A and DE on the way
 * in and A and BC on the way back on the SM83; and A and HL in, A and DE back on the Z80. It may
 * change every other register except IX, and must leave the scratch area alone.
 */
#pragma once

#include "tool/lower/program.h"
#include "tool/write/cpu.h"

/* Bytes that all functions share, for arguments and for values that do not outlive a call. On the
 * 6502 they must be on the zero page. On the SM83 they are best in high RAM. */
#define C_SCRATCH "cw_scratch"

typedef struct {
    char *text;
    gboolean is_assembly; /* the text is not C, but a twin of it */
    guint frame_size;   /* bytes at its frame symbol: anywhere in RAM, and its own while it runs */
    guint scratch_size; /* bytes that it needs at C_SCRATCH */

    /* What the polishers need to know. */
    const char *name, *frame; /* in assembly; interned */
    guint bytes_passed;       /* of the scratch area, that its callees and caller may read */
    guint result_width;       /* of what it gives in registers */
    guint variables_size;     /* of those that have no place yet */
    char *paged;              /* the globals that lie in one page, each between two spaces */
    char *call_widths;        /* a digit for each call: the width of what it takes in registers */
} CUnit;

CUnit *c_write(const Function *function, Cpu cpu);
void c_unit_free(CUnit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CUnit, c_unit_free)

/* Whether the linker is to keep a global within one page of 256 bytes. Code that indexes it then
 * works out only the low byte of the address. */
static inline gboolean c_is_paged(const Global *global)
{
    return global->symbol.defined && global->size <= 256;
}

/* The name under which a function or global is defined. That is its own name, unless it has dots
 * in it, is very long or means something to the compiler. */
char *c_symbol(const Symbol *symbol);

/* The name by which code calls a defined function. The linker binds it to the function itself or
 * to a trampoline. An undefined function is always called by its c_symbol. */
char *c_call_symbol(const Function *function);

/* The name by which code takes the address of a defined function. The linker binds it to something
 * that is always visible, and uses the same for relocations, so that pointers compare equal. */
char *c_pointer_symbol(const Function *function);

char *c_frame_symbol(const Function *function);

/* Gives the unit the text of its twin in assembly, if it is a routine of the runtime that has one.
 */
gboolean c_take_twin(CUnit *unit, Cpu cpu, GError **error);

/* Runs cc65 or SDCC on a unit in `folder`, and improves what comes out. It leaves unit.asm there,
 * which has only code, and which may call the compiler's own library. The unit's sizes are final
 * only after this. */
gboolean c_compile(Cpu cpu, CUnit *unit, const char *folder, GError **error);

/* Stands for all that unit.asm depends on, besides the unit and the compiler's version. */
char *c_recipe(Cpu cpu);
