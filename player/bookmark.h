/* A place in a game, in the author's own names, so that any build of it can start from there
 * however its memory is laid out: the map, the player, variables, changed cells, what has been
 * taken, an open text and the save.
 *
 * The map is entered afresh, so other actors start from where it puts them.
 */
#pragma once

#include "player/peek.h"

/* Of a game at rest after a tick. It is the state (tool/trace/state.h) with a few more members. */
json_t *bookmark_take(const Playback *playback);

/* Whether the game has its player at that place. */
gboolean bookmark_is_reached(const json_t *bookmark, const Playback *playback);

/* Called after tick 0, this makes tick 1 enter the bookmark's map... */
void bookmark_open(const json_t *bookmark, Playback *playback);
/* ...and after tick 1, this undoes what entering has overwritten. */
void bookmark_settle(const json_t *bookmark, Playback *playback);

/* The game's own save, which is the same on every machine, and the battery RAM that holds one. */
GBytes *save_of(const Playback *playback);
void put_save(Playback *playback, GBytes *save);
