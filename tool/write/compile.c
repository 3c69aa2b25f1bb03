#include "tool/support/files.h"
#include "tool/support/process.h"
#include "tool/write/polish.h"

/* Changes whenever the polishing of the same assembly could. */
#define POLISH_VERSION "3"

/* LLVM has moved all that is worth moving. Where SDCC moves more, it runs out of registers. */
#define SDCC                                                                                     \
    "sdcc", "-S", "--less-pedantic", "--nogcse", "--nolospre", "--noinvariant", "--noinduction", \
        "--max-allocs-per-node", "1000"

static const struct {
    const char *command[12], *rules;
} COMPILERS[] = {
    [CPU_6502] = {{"cc65", "-t", "none", "-Oi"}, NULL},
    [CPU_SM83] = {{SDCC, "-msm83"}, "ports/lowered/sm83.rules"},
    [CPU_Z80] = {{SDCC, "-mz80", "--reserve-regs-iy"}, "ports/lowered/z80.rules"},
};

char *c_recipe(Cpu cpu, GError **error)
{
    g_autofree char *command = g_strjoinv(" ", (char **)COMPILERS[cpu].command);
    g_autofree char *path = COMPILERS[cpu].rules ? resource_path(COMPILERS[cpu].rules) : NULL;
    g_autofree char *rules = path ? read_text(path, error) : g_strdup("");
    return rules ? g_strjoin("\n", POLISH_VERSION, command, rules, NULL) : NULL;
}

static char *replaced(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static char *name_real_symbols(const char *assembly)
{
    g_autofree char *declared =
        replaced(assembly, "^(\\s*\\.globl\\s+\\w+)__(byte|word)\\d+$", "\\1");
    return replaced(declared, "__(?:byte|word)(\\d+)\\b", "+\\1");
}

/* For a call through a pointer that ends a function, SDCC can write `jp NZ,(hl)`, which is no
 * instruction. */
static char *mend_indirect_jumps(const char *assembly)
{
    g_autofree char *mended =
        replaced(assembly, "^\\s*jp\\s+([ZC]),\\s*\\(hl\\)$", "\tjr\tN\\1,.+3\n\tjp\t(hl)");
    return replaced(mended, "^\\s*jp\\s+N([ZC]),\\s*\\(hl\\)$", "\tjr\t\\1,.+3\n\tjp\t(hl)");
}

static char *polish(Cpu cpu, const char *assembly, const char *source)
{
    if (cpu != CPU_6502) {
        g_autofree char *mended = mend_indirect_jumps(assembly);
        return name_real_symbols(mended);
    }
    char *rest;
    gint64 passed = g_ascii_strtoll(source + strcspn(source, G_CSET_DIGITS), &rest, 10);
    gint64 given = g_ascii_strtoll(rest + strcspn(rest, G_CSET_DIGITS), NULL, 10);
    /* cc65 leaves a word of data for every forward goto, which nothing reads. */
    g_autofree char *code =
        replaced(assembly, "^L\\w+:\\s+\\.word\\s+\\$0000$|^\\.segment\\s+\"RODATA\"$", "");
    return polish_6502(code, (int)passed, (int)given);
}

gboolean c_compile(Cpu cpu, const char *folder, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)COMPILERS[cpu].command);
    if (COMPILERS[cpu].rules) {
        g_autofree char *rules = resource_path(COMPILERS[cpu].rules);
        g_strv_builder_add_many(words, "--peep-file", rules, NULL);
    }
    g_strv_builder_add_many(words, "-o", "unit.asm", "unit.c", NULL);
    g_auto(GStrv) command = g_strv_builder_end(words);
    if (!run_program((const char *const *)command, command[0], folder, NULL, error))
        return FALSE;

    g_autofree char *source_path = g_build_filename(folder, "unit.c", NULL);
    g_autofree char *path = g_build_filename(folder, "unit.asm", NULL);
    g_autofree char *source = read_text(source_path, error);
    g_autofree char *rough = source ? read_text(path, error) : NULL;
    g_autofree char *polished = rough ? polish(cpu, rough, source) : NULL;
    return polished && write_text(path, polished, error);
}
