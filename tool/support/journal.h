/* What this process has read, written and warned of, for a build that is to be remembered. */
#pragma once

#include <glib.h>

/* Nothing is noted before this. */
void journal_start(void);

void journal_file(const char *path, gboolean was_written);
void journal_warning(const char *message);

/* Ends the journal. Gives each file's absolute path, to whether it was written. `*warnings` has a
 * line for each. */
GHashTable *journal_take(char **warnings);
