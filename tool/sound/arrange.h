/* Shares a song's channels among a chip's voices, and says what is lost. */
#pragma once

#include "tool/sound/chip.h"

/* One voice during one step, in the chip's terms. */
typedef struct {
    guint8 volume; /* if it is 0, the rest is too */
    guint8 timbre;
    guint8 is_struck;
    guint16 pitch; /* in CW_SEMITONEs; 0 for noise */
} Tone;

typedef struct {
    guint voices, steps, loop;
    Tone *tones[CW_MOST_VOICES]; /* by step */
} Arrangement;

/* A song that does not loop is given a silent ending that does. */
Arrangement *arrange(const Song *song, const Chip *chip);
void arrangement_free(Arrangement *arrangement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arrangement, arrangement_free)
