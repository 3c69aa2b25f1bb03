/* A sound chip, as the arranger needs to know it. Each target describes its own. */
#pragma once

#include "engine/sound_format.h"
#include "tool/model/sound.h"

enum { CHIP_RATES = 2, TIMBRES = 16 };

typedef struct {
    double frames_a_second;
    double clock; /* whatever the chip's functions take it to be */
} ChipRate;

typedef enum {
    BASS_LIKE_THE_OTHERS,
    BASS_ON_OR_OFF,
    BASS_BY_HALVES, /* it is full from 8, half from 4, and a quarter from 1 */
} BassVolume;

typedef struct Chip {
    const char *console; /* for messages: "the NES" */
    /* With four, the last plays noise, and the others have a pulse's duty as their timbre. With
     * three, timbre 0 is a square wave and the rest are noise. */
    guint voices;
    ChipRate rates[CHIP_RATES]; /* at 60 and 50 Hz; alike if it has only one */
    int lowest_note;
    int bass_shift; /* the semitones by which one period sounds lower on the bass */
    BassVolume bass_volume;
    gboolean is_logarithmic; /* volumes are 3 dB apart */

    guint (*period)(double clock, double hertz);
    double (*noise_rate)(double clock, guint timbre); /* new values a second */
} Chip;

/* General Instrument's PSG and its relatives. Its clock is the pitch of period 1, in hertz. */
guint psg_period(double clock, double hertz);
double psg_noise_rate(double clock, guint timbre); /* the noise period is twice the timbre */
#define PSG_CHIP \
    .voices = 3, .is_logarithmic = TRUE, .period = psg_period, .noise_rate = psg_noise_rate

enum { HIGHEST_NOTE = CW_SCORE_GESTURE - 1 };

/* The chip's nearest, from a loudness of 0 to 1. */
guint chip_volume(const Chip *chip, double loudness);
guint chip_timbre(const Chip *chip, Wave wave, double pitch);
/* For a pitch of any height. */
guint chip_period(const Chip *chip, guint rate, double pitch);
/* The voice that plays noise. */
guint chip_drums(const Chip *chip);
