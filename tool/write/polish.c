#include "tool/write/c.h"

/* cc65 leaves a word of data for every forward goto, which nothing reads. */
char *c_polish_6502(const char *assembly)
{
    g_autoptr(GRegex) unread = g_regex_new("^L\\w+:\\s+\\.word\\s+\\$0000$", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(unread, assembly, -1, 0, "", 0, NULL);
}
