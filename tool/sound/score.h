/* An arrangement as the bytes that the drivers play (engine/sound_format.h). */
#pragma once

#include "tool/link/asset.h"
#include "tool/sound/arrange.h"

typedef struct {
    guint gestures, scores[CW_MOST_VOICES]; /* offsets in the asset */
    guint lowest, highest;                  /* the pitches that it needs, in CW_SEMITONEs */
} SongIndex;

SongIndex write_song(Asset *asset, const Arrangement *arrangement);
