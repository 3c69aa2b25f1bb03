/* Measures recorded sound. Times are in seconds from its start, and pitches in hertz. */
#pragma once

#include "tool/machine/sound.h"

/* Of time. */
typedef struct {
    double from, to;
} Spell;

/* Of a MIDI key, with 69 for the A of 440 Hz. */
double key_pitch(guint key);
double duration(const Sound *sound);

/* The root mean square about the mean. */
double loudness(const Sound *sound, Spell spell);
/* From the first sound to the last; empty if there is none. */
Spell sounding(const Sound *sound);

/* Of one plain tone, by counting its cycles; 0 if there are too few. */
double pitch(const Sound *sound, Spell spell);

/* The amplitude of one pitch among others. */
double strength(const Sound *sound, double hertz, Spell spell);
/* Each Spell in which a pitch has over half of its greatest strength, to within about 5 ms. A pitch
 * that is always faint has none. Others must be 100 Hz away. */
GArray *spells_of(const Sound *sound, double hertz);
