#include "tool/support/files.h"
#include "tool/support/process.h"
#include "tool/write/polish.h"

/* Changes whenever the polishing of the same assembly could. */
#define POLISH_VERSION "6"

/* LLVM has moved all that is worth moving, and the polisher does the rest. SDCC's peephole
 * optimiser and its search for registers would take six sevenths of its time. With --c1mode it
 * reads its standard input, and starts no preprocessor. */
#define SDCC                                                                          \
    "sdcc", "--c1mode", "--less-pedantic", "--nogcse", "--nolospre", "--noinvariant", \
        "--noinduction", "--no-peep", "--no-c-code-in-asm", "--max-allocs-per-node", "25"

static const char *const COMMANDS[][17] = {
    [CPU_6502] = {"cc65", "-t", "none", "-Oi", "-o", "unit.asm", "unit.c"},
    [CPU_SM83] = {SDCC, "-msm83", "-o", "unit.asm"},
    [CPU_Z80] = {SDCC, "-mz80", "--reserve-regs-iy", "-o", "unit.asm"},
};

char *c_recipe(Cpu cpu)
{
    g_autofree char *command = g_strjoinv(" ", (char **)COMMANDS[cpu]);
    return g_strjoin("\n", POLISH_VERSION, command, NULL);
}

/* A twin is a paragraph of its CPU's file, and needs the declarations of the first. */
gboolean c_take_twin(CUnit *unit, Cpu cpu, GError **error)
{
    static const char *const FILES[] = {[CPU_6502] = "ports/lowered/6502.s",
                                        [CPU_SM83] = "ports/lowered/sm83.s",
                                        [CPU_Z80] = "ports/lowered/z80.s"};
    enum { TWIN_SCRATCH = 12 };
    if (!g_str_has_prefix(unit->name, "_cw_runtime_"))
        return TRUE;
    g_autofree char *path = resource_path(FILES[cpu]), *text = read_text(path, error);
    g_auto(GStrv) paragraphs = g_strsplit(text ? text : "", "\n\n", -1);
    g_autofree char *heading = g_strconcat(unit->name, cpu == CPU_6502 ? "\n" : "::", NULL);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        if (!strstr(*paragraph, heading))
            continue;
        g_free(unit->text);
        unit->text = g_strjoin("\n", paragraphs[0], *paragraph, "", NULL);
        unit->is_assembly = TRUE;
        unit->frame_size = 0;
        unit->scratch_size = TWIN_SCRATCH;
    }
    return text != NULL;
}

static char *replaced(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

/* SDCC's own code is right as it is, once the variables are in the frame. */
static char *unpolished(const char *assembly, CUnit *unit)
{
    g_autofree char *variables = g_strdup_printf("%s+%u", unit->frame, unit->frame_size);
    g_autofree char *code = replaced(assembly, "^\\s*\\.globl.*$", "");
    g_autofree char *named = replaced(code, "__(?:byte|word|port|wide)(\\d+)\\b", "+\\1");
    g_autofree char *placed = replaced(named, "\\b_" C_VARIABLES "\\b", variables);
    unit->frame_size += unit->variables_size;
    return replaced(placed, "\\b_" C_ADDRESSES "\\b", "0");
}

static char *polish(Cpu cpu, const char *assembly, CUnit *unit)
{
    if (cpu != CPU_6502) {
        char *polished = polish_z80(cpu, assembly, unit);
        if (!polished)
            g_debug("%s is left as SDCC wrote it", unit->name);
        return polished ? polished : unpolished(assembly, unit);
    }
    /* cc65 leaves a word of data for every forward goto, which nothing reads. */
    g_autofree char *code =
        replaced(assembly, "^L\\w+:\\s+\\.word\\s+\\$0000$|^\\.segment\\s+\"RODATA\"$", "");
    return polish_6502(code, (int)unit->bytes_passed, (int)unit->result_width);
}

gboolean c_compile(Cpu cpu, CUnit *unit, const char *folder, GError **error)
{
    g_autofree char *source = g_build_filename(folder, "unit.c", NULL);
    g_autofree char *path = g_build_filename(folder, "unit.asm", NULL);
    if (unit->is_assembly)
        return write_text(path, unit->text, error);
    if (!write_text(source, unit->text, error) ||
        !run_program_on("unit.c", COMMANDS[cpu], COMMANDS[cpu][0], folder, NULL, error))
        return FALSE;
    g_autofree char *rough = read_text(path, error);
    g_autofree char *polished = rough ? polish(cpu, rough, unit) : NULL;
    return polished && write_text(path, polished, error);
}
