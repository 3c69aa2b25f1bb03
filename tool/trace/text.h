/* The state (state.h) in words. */
#pragma once

#include "tool/trace/state.h"

/* The members of a state that list actors, NULL-terminated. */
extern const char *const ACTOR_LISTS[];

/* A state, or any part of one, on one line. Numbers are exact and short: 48, 32.5. */
char *state_text(json_t *value);

/* The first thing that differs, or NULL if nothing does:
 * "squirrel (slot 3): x is 32.5 on the desktop but 33.5 on Nestopia". */
char *state_difference(json_t *a, const char *a_is_on, json_t *b, const char *b_is_on);
