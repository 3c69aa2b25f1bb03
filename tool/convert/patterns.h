/* Finds room in video memory for the patterns of sprites. */
#pragma once

#include "tool/convert/convert.h"

/* Each piece's `pattern` comes in as an index into `patterns`, which holds no two alike, and goes
 * out as convert.h describes. Fills in the streams and the lists of patterns. */
gboolean place_patterns(Sprites *sprites, const GArray *patterns, const Art *art,
                        const ArtRules *rules, GError **error);
