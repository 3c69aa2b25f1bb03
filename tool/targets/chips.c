#include "tool/targets/chips.h"

#include <math.h>

#include "ports/desktop/sound.h"

enum { A0 = 21, A1 = 33, C2 = 36 };

static guint desktop_period(double clock, double hertz)
{
    return lround(hertz * (1 << CW_DESKTOP_PHASE_BITS) / clock);
}

static double desktop_noise_rate(double clock, guint timbre)
{
    return clock * exp2(-0.5 * timbre);
}

const Chip DESKTOP_CHIP = {
    .console = "the desktop",
    .voices = 4,
    .rates = {{60, CW_SAMPLE_RATE}, {60, CW_SAMPLE_RATE}},
    .lowest_note = A0,
    .period = desktop_period,
    .noise_rate = desktop_noise_rate,
};

static guint nes_period(double clock, double hertz)
{
    return MIN(lround(clock / (16 * hertz)) - 1, 0x7FF);
}

static double nes_noise_rate(double clock, guint timbre)
{
    static const int CYCLES[TIMBRES] = {4,   8,   16,  32,  64,  96,   128,  160,
                                        202, 254, 380, 508, 762, 1016, 2034, 4068};
    return clock / CYCLES[timbre];
}

const Chip NES_CHIP = {
    .console = "the NES",
    .voices = 4,
    .rates = {{60.0988, 1789773}, {50.007, 1662607}},
    .lowest_note = A1,
    .bass_shift = 12,
    .bass_volume = BASS_ON_OR_OFF,
    .period = nes_period,
    .noise_rate = nes_noise_rate,
};

static guint gb_period(double clock, double hertz)
{
    return MAX(2048 - lround(clock / (32 * hertz)), 0);
}

/* The timbre's low bit chooses a divider of 2 or 3, and the rest are a shift. */
static double gb_noise_rate(double clock, guint timbre)
{
    return clock / ((16 * (2 + timbre % 2)) << timbre / 2);
}

const Chip GB_CHIP = {
    .console = "the Game Boy",
    .voices = 4,
    .rates = {{59.7275, 4194304}, {59.7275, 4194304}},
    .lowest_note = C2,
    .bass_shift = 12,
    .bass_volume = BASS_BY_HALVES,
    .period = gb_period,
    .noise_rate = gb_noise_rate,
};

const Chip MSX_CHIP = {
    PSG_CHIP,
    .console = "the MSX",
    .rates = {{59.923, 3579545 / 32.0}, {50.159, 3579545 / 32.0}},
    .lowest_note = A0,
};

const Chip INTV_CHIP = {
    PSG_CHIP,
    .console = "the Intellivision",
    .rates = {{59.923, 3579545 / 32.0}, {50.08, 4000000 / 32.0}},
    .lowest_note = A0,
};
