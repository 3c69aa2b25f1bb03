/* Reads a tracker's module by playing it with libxmp, so that every effect that libxmp knows is
 * kept without being known here. */
#pragma once

#include "tool/model/sound.h"

extern const char *const MODULE_SUFFIXES[]; /* NULL-terminated */

/* Fills in the performance of a song from the file at its place, with the song's own `waves`. */
gboolean import_module(Song *song, GError **error);
