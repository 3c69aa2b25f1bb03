/* A profile as people and programs read it. docs/profiling.md describes the JSON, from which the
 * table, the page and the check of budgets are all made. */
#pragma once

#include <stdio.h>

#include "tool/profile/profile.h"
#include "tool/trace/baseline.h"
#include "tool/trace/state.h"

/* The baseline tells play from loading, which takes frames by design. */
json_t *profile_summary(const Profile *profile, const Baseline *baseline);

/* `rows` limits each list of functions and of frames. */
void summary_print(const json_t *summary, guint rows, FILE *stream);

/* One HTML file that needs no other. */
char *summary_page(const json_t *summary, GError **error);

/* Adds an error for each illegal access, and for each of the game's budgets that is exceeded. */
void summary_check(const json_t *summary, const Build *build, GPtrArray *errors);

static inline guint number_of(const json_t *object, const char *key)
{
    return (guint)json_integer_value(json_object_get(object, key));
}

static inline const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}
