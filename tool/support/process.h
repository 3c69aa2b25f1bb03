/* Other programs, and work spread over the cores. No command goes through a shell. */
#pragma once

#include "tool/support/report.h"

/* The path of a program, or an error that names the Debian package to install. */
char *find_program(const char *name, const char *package, GError **error);

/* Runs a NULL-terminated command in `folder` (NULL for the current one) and waits. If it fails, the
 * error holds what it printed. `output`, if given, receives both its streams either way. No more
 * run at once than there are cores, whichever threads ask. */
gboolean run_program(const char *const *command, const char *package, const char *folder,
                     char **output, GError **error);

/* The same, with a file in that folder as its standard input. */
gboolean run_program_on(const char *input, const char *const *command, const char *package,
                        const char *folder, char **output, GError **error);

/* Calls `job` on every item, side by side. Gives the error of the first item that failed. */
typedef gboolean (*Job)(gpointer item, gpointer context, GError **error);
gboolean run_jobs(GPtrArray *items, Job job, gpointer context, GError **error);
