/* One saved game: in battery RAM on a cartridge, and in a file on the desktop.
 *
 * It holds the variables marked `saved: true`, where the player stands, the objects with
 * `once: true` that are gone, and the changed cells that last. Each is stored under its name, so a
 * save still loads after variables, maps or objects are added, removed or reordered. If the power
 * fails during cw_save, the save before it remains.
 *
 *     if (!cw_load())
 *         cw_go(MAP_VILLAGE);
 *
 * Saving and loading take a few frames.
 */
#pragma once

#include <stdbool.h>

bool cw_has_save(void);

/* Gives false, and writes nothing, over a save in the format of a later Cartwright. */
bool cw_save(void);

/* Does cw_new_game, then sets all that was saved, and goes to where the player was, if there was
 * one. Gives false, and changes nothing, if there is no save. */
bool cw_load(void);

void cw_erase_save(void);
