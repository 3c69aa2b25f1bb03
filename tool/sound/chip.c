#include "tool/sound/chip.h"

#include <math.h>

guint psg_period(double clock, double hertz)
{
    return MIN(lround(clock / hertz), 0xFFF);
}

double psg_noise_rate(double clock, guint timbre)
{
    return clock / (2 * timbre);
}

guint chip_volume(const Chip *chip, double loudness)
{
    if (loudness < 0.5 / CW_LOUDEST)
        return 0;
    double volume = chip->is_logarithmic ? CW_LOUDEST + 2 * log2(loudness) : CW_LOUDEST * loudness;
    return CLAMP(lround(volume), 1, CW_LOUDEST);
}

guint chip_timbre(const Chip *chip, Wave wave, double pitch)
{
    gboolean has_drums = chip->voices > CW_DRUMS;
    if (wave != WAVE_NOISE) {
        guint duty = wave == WAVE_THIN ? 0 : wave == WAVE_PULSE ? 1 : 2;
        return has_drums ? duty * 4 : 0;
    }
    guint best = 0;
    double least = INFINITY, wanted = hertz_of_pitch(pitch) * NOISE_POINTS;
    for (guint timbre = has_drums ? 0 : 1; timbre < TIMBRES; timbre++) {
        double miss = fabs(log(chip->noise_rate(chip->rates[0].clock, timbre) / wanted));
        if (miss < least) {
            least = miss;
            best = timbre;
        }
    }
    return best;
}

guint chip_period(const Chip *chip, guint rate, double pitch)
{
    return chip->period(chip->rates[rate].clock,
                        hertz_of_pitch(CLAMP(pitch, chip->lowest_note - 0.5, HIGHEST_NOTE)));
}

guint chip_drums(const Chip *chip)
{
    return chip->voices > CW_DRUMS ? CW_DRUMS : CW_HARMONY;
}
