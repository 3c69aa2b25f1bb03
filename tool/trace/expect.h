/* What a replay's `expect` lines mean: comparisons of values in the state (state.h).
 *
 *     map   vars.keys[1]   camera[0]     a path into the state
 *     player.x   squirrel[2].vy          a field of a kind's first actor, or of its third
 *     count(squirrel)                    how many of a kind are awake
 *
 * The right side is another of these, a number, or a name where the left side is one.
 */
#pragma once

#include "tool/trace/state.h"

/* The error names the replay's line and both values. */
gboolean expectation_holds(const Expectation *expectation, const Game *game, json_t *state,
                           GError **error);
