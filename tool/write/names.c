#include "tool/write/c.h"

/* cc65 reads no more of a name than 64 characters. */
enum { LONGEST_NAME = 48 };

/* What cc65, SDCC or the written text itself gives a meaning. */
static const char *const RESERVED[] = {"asm", "cdecl", "far",  "fastcall", "near",
                                       "u8",  "u16",   "main", NULL};

static gboolean is_plain(const char *name)
{
    return g_ascii_isalpha(name[0]) && strlen(name) <= LONGEST_NAME &&
           !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] &&
           !strstr(name, "__") && !g_strv_contains(RESERVED, name);
}

char *c_symbol(const Symbol *symbol)
{
    const char *name = symbol->name;
    if (is_plain(name) || !symbol->defined)
        return g_strdup(name);
    g_autofree char *stem = g_strndup(name, LONGEST_NAME - 10);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, name, -1);
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return g_strdup_printf("%s%s__%.6s", g_ascii_isalpha(stem[0]) ? "" : "x", stem, sum);
}

static char *with_suffix(const Function *function, const char *suffix)
{
    g_autofree char *name = c_symbol(&function->symbol);
    return g_strconcat(name, function->symbol.defined ? suffix : "", NULL);
}

char *c_call_symbol(const Function *function)
{
    return with_suffix(function, "__call");
}

char *c_pointer_symbol(const Function *function)
{
    return with_suffix(function, "__pointer");
}

char *c_frame_symbol(const Function *function)
{
    return with_suffix(function, "__frame");
}
