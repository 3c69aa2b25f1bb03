/* cartwright doctor: which compilers and emulators are here, and how to get the rest. */
#include "tool/commands/command.h"
#include "tool/machine/machine.h"
#include "tool/support/process.h"

#include <stdio.h>

static const struct {
    const char *program, *package, *what;
} PROGRAMS[] = {
    {"clang-14", "clang-14", "C compiler for every target"},
    {"ld.lld-14", "lld-14", "linker for the desktop"},
    {"sdl2-config", "libsdl2-dev", "SDL, for the desktop's program"},
    {"wasm-ld-14", "lld-14", "linker for the web"},
    {"cc65", "cc65", "6502 compiler"},
    {"ca65", "cc65", "6502 assembler"},
    {"od65", "cc65", "6502 object reader"},
    {"ld65", "cc65", "6502 linker"},
    {"sdcc", "sdcc", "SM83 and Z80 compiler"},
    {"sdasgb", "sdcc", "SM83 assembler"},
    {"sdasz80", "sdcc", "Z80 assembler"},
    {"sdldz80", "sdcc", "SM83 and Z80 linker"},
};

/* Prints one finding, and gives 1 if it is something needed that is missing. */
static int report(const char *name, const char *what, gboolean needed, const GError *absence)
{
    printf("  %-9s %-11s %s\n", absence ? needed ? "MISSING" : "optional" : "ok", name, what);
    if (absence) {
        const char *advice = strstr(absence->message, "error: ");
        printf("  %-9s %s\n", "", advice ? advice + strlen("error: ") : absence->message);
    }
    return absence && needed;
}

static int check_compilers(void)
{
    int missing = 0;
    puts("To build");
    for (guint i = 0; i < G_N_ELEMENTS(PROGRAMS); i++) {
        g_autoptr(GError) absence = NULL;
        g_free(find_program(PROGRAMS[i].program, PROGRAMS[i].package, &absence));
        missing += report(PROGRAMS[i].program, PROGRAMS[i].what, TRUE, absence);
    }
    return missing;
}

static int check_machines(const Target *target)
{
    int missing = 0;
    printf("\nTo play %s\n", target->name);
    for (const Machine *const *machine = target->machines; machine && *machine; machine++) {
        g_autoptr(GError) absence = NULL;
        if ((*machine)->available)
            (*machine)->available(*machine, &absence);
        gboolean needed = machine == target->machines && !(*machine)->is_optional;
        missing += report((*machine)->name, (*machine)->what, needed, absence);
    }
    return missing;
}

int command_doctor(int argc, char **argv)
{
    if (!parse_arguments(
            argc, argv, NULL,
            "Says which compilers and emulators are installed, and how to get the rest.", NULL,
            NULL))
        return EXIT_USAGE;
    int missing = check_compilers();
    for (const Target *const *target = TARGETS; *target; target++)
        missing += check_machines(*target);
    if (!missing) {
        puts("\nEvery target can be built and played.");
        return EXIT_SUCCESS;
    }
    fflush(stdout);
    g_autoptr(GError) error = NULL;
    set_error(&error, NOWHERE, "what is marked MISSING is needed; install it as shown above");
    return failure(error);
}
