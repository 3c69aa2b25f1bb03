#include "tool/targets/target.h"

/* Weak, so that the tool links while a port is being written. */
extern const Target DESKTOP_TARGET __attribute__((weak)), NES_TARGET __attribute__((weak)),
    GB_TARGET __attribute__((weak)), MSX_TARGET __attribute__((weak));

const Target *const TARGETS[] = {&DESKTOP_TARGET, &NES_TARGET, &GB_TARGET, &MSX_TARGET, NULL};

const Target *target_named(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(TARGETS)] = {0};
    guint count = 0;
    for (guint i = 0; i + 1 < G_N_ELEMENTS(TARGETS); i++) {
        if (!TARGETS[i])
            continue;
        if (g_ascii_strcasecmp(name, TARGETS[i]->name) == 0)
            return TARGETS[i];
        names[count++] = TARGETS[i]->name;
    }
    g_autofree char *advice = suggest(name, names);
    return fail_null(error, NOWHERE, "there is no target '%s'; %s", name, advice);
}
