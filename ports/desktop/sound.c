/* The desktop's sound chip: two pulses, a triangle and noise. A period here is what each sample
 * adds to the wave's phase, of which 2 ^ CW_DESKTOP_PHASE_BITS are a cycle. */
#include "ports/desktop/desktop.h"

#include "engine/sound.h"

enum {
    CYCLE = 1 << CW_DESKTOP_PHASE_BITS,
    SWING = 400,   /* of a sample, for each step of volume */
    SLEW_SHIFT = 5 /* a change of volume takes some samples, or it would click */
};

typedef struct {
    uint32_t phase;
    int32_t volume; /* in 256ths */
} Oscillator;

static Oscillator oscillators[CW_MOST_VOICES];
static uint16_t noise_bits = 1;

/* How long a pulse has been high, by this phase. */
static uint32_t time_high(uint32_t phase, uint32_t width)
{
    uint32_t within = phase % CYCLE;
    return phase / CYCLE * width + (within < width ? within : width);
}

/* Each wave gives a level from -256 to 256 or so, with a mean of 0. A pulse is averaged over the
 * sample, which keeps high notes from sounding out of tune with themselves. */
static int32_t pulse(uint32_t phase, uint32_t step, uint8_t timbre)
{
    uint32_t width = (uint32_t)CYCLE / 8 << (timbre >> 2);
    uint32_t high = time_high(phase + step, width) - time_high(phase, width);
    return (int32_t)(high * 512 / step) - (int32_t)(width * 512 / CYCLE);
}

static int32_t triangle(uint32_t phase)
{
    int32_t level = (int32_t)(phase / (CYCLE / 1024));
    return (level < 512 ? level - 256 : 768 - level) * 3 / 2;
}

static int32_t noise(uint32_t phase, uint32_t step)
{
    if (phase + step >= CYCLE)
        noise_bits = noise_bits >> 1 | ((noise_bits ^ noise_bits >> 1) & 1) << 14;
    return noise_bits & 1 ? 160 : -160;
}

static void add_voice(int16_t *samples, uint8_t voice)
{
    Oscillator *oscillator = &oscillators[voice];
    uint8_t control = cw_sound.voices[voice].control, timbre = control >> 4;
    int32_t goal = (control & CW_LOUDEST) * 256;
    /* Each kind of noise is half an octave below the last. */
    uint32_t step = voice == CW_DRUMS ? (uint32_t)(timbre & 1 ? CYCLE * 5 / 7 : CYCLE) >> timbre / 2
                                      : cw_sound.voices[voice].period;
    for (int i = 0; step && (goal || oscillator->volume) && i < CW_FRAME_SAMPLES; i++) {
        int32_t level = voice == CW_DRUMS  ? noise(oscillator->phase, step)
                        : voice == CW_BASS ? triangle(oscillator->phase)
                                           : pulse(oscillator->phase, step, timbre);
        oscillator->phase = (oscillator->phase + step) % CYCLE;
        oscillator->volume += (goal - oscillator->volume) >> SLEW_SHIFT;
        samples[i] += level * oscillator->volume / 256 * SWING / 320;
    }
}

void cw_desktop_skip_sound(void)
{
    if (!CW_USES_SOUND)
        return;
    cw_advance_sound_twin();
    for (uint8_t voice = 0; voice < CW_VOICES; voice++)
        cw_sound.voices[voice].changed = 0;
}

const int16_t *cw_desktop_sound(void)
{
    CW_SCRATCH static int16_t samples[CW_FRAME_SAMPLES];
    if (!CW_USES_SOUND)
        return samples;
    cw_desktop_skip_sound();
    for (int i = 0; i < CW_FRAME_SAMPLES; i++)
        samples[i] = 0;
    for (uint8_t voice = 0; voice < CW_VOICES; voice++)
        add_voice(samples, voice);
    return samples;
}
