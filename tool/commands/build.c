#include <stdio.h>

#include "tool/build/build.h"
#include "tool/commands/command.h"

static void report(const Build *build)
{
    const Cartridge *cartridge = build->cartridge;
    if (build->program)
        printf("%-8s %s\n", build->target->name, build->program);
    printf("%-8s %s", build->target->name, build->output);
    if (cartridge)
        printf("  (ROM %u of %u bytes, RAM %u)", cartridge->rom_used, cartridge->rom->len,
               cartridge->ram_used);
    if (build->program)
        printf("  (libretro core)");
    putchar('\n');
}

int command_build(int argc, char **argv)
{
    const char *folder = ".";
    g_autofree char *names = NULL;
    BuildOptions options = {.shipping = TRUE};
    const GOptionEntry entries[] = {
        {"target", 't', 0, G_OPTION_ARG_STRING, &names, "Build only these (default: all)", "T[,T]"},
        {"portable", 0, 0, G_OPTION_ARG_NONE, &options.portable,
         "Use the C twins in place of the assembly", NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!parse_arguments(argc, argv, "[DIR]", "Builds the game in DIR into DIR/build/<target>/.",
                         entries, &folder))
        return EXIT_USAGE;
    g_autoptr(GPtrArray) targets = parse_targets(names);
    if (!targets)
        return EXIT_USAGE;

    options.for_editors = targets->pdata[0];
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) builds = build_games(folder, targets, names != NULL, &options, &error);
    if (!builds)
        return failure(error);
    progress_clear();
    for (guint i = 0; i < builds->len; i++)
        report(builds->pdata[i]);
    return EXIT_SUCCESS;
}
