/* Calls code that may crash or never return, such as an author's game, and lives to say so. */
#pragma once

#include <glib.h>

/* Gives NULL if `function` returned. Otherwise gives what went wrong, to own, naming the innermost
 * exported function of `library` that was running: "crashed (Segmentation fault) in todd_tags".
 * Ten seconds of processor time count as never returning; time stopped in a debugger does not. */
char *guarded_call(void (*function)(void), const char *library);
