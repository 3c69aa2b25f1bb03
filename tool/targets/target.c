#include "tool/targets/target.h"

extern const Target DESKTOP_TARGET, NES_TARGET, GB_TARGET, MSX_TARGET, WEB_TARGET, INTV_TARGET;

const Target *const TARGETS[] = {&DESKTOP_TARGET, &NES_TARGET, &GB_TARGET, &MSX_TARGET,
                                 &INTV_TARGET,    &WEB_TARGET, NULL};

GPtrArray *variant_names(void)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const Target *const *target = TARGETS; *target; target++)
        g_ptr_array_add(names, (gpointer)(*target)->name);
    g_ptr_array_add(names, TERMINAL_VARIANT);
    return names;
}

const Target *target_named(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(TARGETS)] = {0};
    for (guint i = 0; TARGETS[i]; i++) {
        if (g_ascii_strcasecmp(name, TARGETS[i]->name) == 0)
            return TARGETS[i];
        names[i] = TARGETS[i]->name;
    }
    g_autofree char *advice = suggest(name, names);
    return fail_null(error, NOWHERE, "there is no target '%s'; %s", name, advice);
}
