/* Errors, warnings and progress, in the one form that users see:
 *
 *     file:line: error: what, and what to do
 *
 * A function that can fail takes a GError last and returns FALSE or NULL. The error's message is
 * the finished line, so callers only pass it up.
 */
#pragma once

#include <glib.h>

/* Where something was written. `line` counts from 1, and is 0 where the file has no lines. */
typedef struct {
    const char *file; /* interned, or NULL for the tool itself */
    int line;
} Place;

/* The one copy of this text, which is never freed. NULL gives NULL. */
const char *intern(const char *text);

Place place_at(const char *file, int line);
#define NOWHERE ((Place){NULL, 0})

#define TOOL_ERROR g_quark_from_static_string("cartwright")

void set_error(GError **error, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* `return fail(error, place, ...)` from a function that gives a gboolean. */
#define fail(...) (set_error(__VA_ARGS__), FALSE)
/* The same from a function that gives a pointer. */
#define fail_null(...) (set_error(__VA_ARGS__), NULL)

/* Prints to standard error, once however many targets find the same thing. Any thread may call. */
void warn(Place place, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Says what a long job is doing: one line that is rewritten on a terminal, and an occasional line
 * elsewhere. Any thread may call. */
void progress(const char *job, const char *format, ...) G_GNUC_PRINTF(2, 3);
void progress_clear(void);
/* No more is said, from now on. */
void progress_stop(void);

/* Advice for a word that is not among the NULL-terminated choices: "did you mean 'x'?" if one is
 * near, otherwise a list of them. */
char *suggest(const char *word, const char *const *choices);
