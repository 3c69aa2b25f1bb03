/* Shapes (engine/sound_format.h): how a note changes from step to step. */
#pragma once

#include "tool/link/asset.h"

typedef struct {
    guint8 volume, timbre, bend;
} ShapeStep;

/* Appends shapes to the asset for a list of GBytes, each a note's ShapeSteps. A note that is the
 * beginning of a longer one shares its shape. Gives a table from those GBytes to their offsets. */
GHashTable *write_shapes(Asset *asset, GPtrArray *notes);
