/* A running game's variables (engine/port.h), by their C names. */
#pragma once

#include "tool/machine/playback.h"
#include "tool/trace/state.h"

/* Each gives 0 for a variable that this game does not have. */
const guint8 *peek_bytes(const Playback *playback, const char *name);
int peek_byte(const Playback *playback, const char *name, int index);
int peek_word(const Playback *playback, const char *name, int index); /* signed */

/* What the cell is now, changes included, as in engine/cells.h; 0 outside the map. */
guint8 peek_cell(const Playback *playback, int column, int row);

/* Rows of the panel that the map keeps for itself. */
int peek_hud_rows(const Playback *playback);

json_t *peek_state(const Playback *playback);
/* Every actor and sprite of a state, as a new array. */
json_t *state_actors(json_t *state);
/* A member of an actor or state, rounded down to a whole number; 0 if there is none. */
int whole_member(const json_t *object, const char *key);
