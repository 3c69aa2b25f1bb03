/* What a map's cells mean: their classes, and the solids that tiles' collision shapes make. */
#pragma once

#include "tool/import/paint.h"

/* The document's objects must have moved to the map, which gets more of class `solid`. */
gboolean classify_cells(Map *map, Painter *painter, GError **error);
