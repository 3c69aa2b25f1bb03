/* The commands. Each takes its own arguments, from its name on, and gives the exit status. */
#pragma once

#include "tool/targets/target.h"

enum { EXIT_USAGE = 2 };

int command_new(int argc, char **argv);
int command_build(int argc, char **argv);
int command_run(int argc, char **argv);
int command_trace(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_capture(int argc, char **argv);
int command_profile(int argc, char **argv);
int command_preview(int argc, char **argv);
int command_listen(int argc, char **argv);
int command_doctor(int argc, char **argv);

/* Parses options, serves --help, and takes at most one more argument into `operand`, which keeps
 * its value if there is none. On wrong usage it says so and gives FALSE. */
gboolean parse_arguments(int argc, char **argv, const char *operand_name, const char *summary,
                         const GOptionEntry *options, const char **operand);

/* Targets from "nes,gb", or all of them from NULL. NULL after saying what is wrong. */
GPtrArray *parse_targets(const char *list);
/* One target, or `desktop` from NULL. NULL after saying what is wrong. */
const Target *parse_target(const char *name);

/* Each prints its message, and gives the status to exit with. */
int usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
int failure(const GError *error);
