#include "tool/commands/command.h"

#include <stdio.h>

int usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "cartwright: error: %s; see '%s --help'\n", text, g_get_prgname());
    return EXIT_USAGE;
}

int failure(const GError *error)
{
    progress_clear();
    fprintf(stderr, "%s\n", error->message);
    return EXIT_FAILURE;
}

gboolean parse_arguments(int argc, char **argv, const char *operand_name, const char *summary,
                         const GOptionEntry *options, const char **operand)
{
    g_autoptr(GOptionContext) context = g_option_context_new(operand_name);
    g_autoptr(GError) error = NULL;
    g_option_context_set_summary(context, summary);
    if (options)
        g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return !usage_error("%s", error->message);

    int next = argc > 1 && g_str_equal(argv[1], "--") ? 2 : 1;
    if (operand && next < argc)
        *operand = argv[next++];
    if (next < argc)
        return !usage_error("'%s' is one argument too many", argv[next]);
    return TRUE;
}

const Target *parse_target(const char *name)
{
    g_autoptr(GError) error = NULL;
    const Target *target = target_named(name ? name : "desktop", &error);
    if (!target)
        failure(error);
    return target;
}

GPtrArray *parse_targets(const char *list)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    if (!list) {
        for (const Target *const *target = TARGETS; *target; target++)
            g_ptr_array_add(targets, (gpointer)*target);
        return g_steal_pointer(&targets);
    }
    g_auto(GStrv) names = g_strsplit(*list ? list : ",", ",", -1);
    for (char **name = names; *name; name++) {
        const Target *target = parse_target(g_strstrip(*name));
        if (!target)
            return NULL;
        if (!g_ptr_array_find(targets, target, NULL))
            g_ptr_array_add(targets, (gpointer)target);
    }
    return g_steal_pointer(&targets);
}
