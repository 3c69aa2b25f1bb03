/* Tiled's .world files, which lay maps out side by side. */
#pragma once

#include "tool/import/import.h"

/* Adds a MapSource for each map that the world lists, and each file that its patterns match. */
gboolean list_world(Json *world, GPtrArray *sources, GError **error);

/* All the maps in their places, as one map with no classes or objects. */
Map *draw_world(const GPtrArray *sources, const char *path, const ImportOptions *options,
                GError **error);
