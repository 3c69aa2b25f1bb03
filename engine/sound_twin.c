/* The sound driver in C: the specification of each console's, and the desktop's own. */
#include "engine/engine.h"

static cw_far sound_source;

static uint8_t take_sound_byte(void)
{
    static uint8_t byte;
    cw_read(&byte, &sound_source, 0, 1);
    sound_source.address++;
    return byte;
}

static uint16_t take_sound_word(void)
{
    uint8_t low = take_sound_byte();
    return low | take_sound_byte() << 8;
}

static void take_gesture(volatile cw_voice *voice)
{
    voice->length = take_sound_byte();
    voice->shape = take_sound_word();
}

static void start_note(volatile cw_voice *voice)
{
    uint8_t order;
    sound_source.address = voice->score;
    while ((order = take_sound_byte()) >= CW_SCORE_GESTURE) {
        uint16_t after = sound_source.address;
        if (order >= CW_SCORE_COMMON) {
            sound_source.address =
                cw_sound.gestures.address + (order - CW_SCORE_COMMON) * CW_GESTURE_SIZE;
            take_gesture(voice);
            sound_source.address = after;
        } else if (order == CW_SCORE_GESTURE) {
            take_gesture(voice);
        } else {
            if (order == CW_SCORE_PHRASE) {
                voice->phrase_left = take_sound_byte();
                voice->resume = after + 3;
            }
            sound_source.address = take_sound_word();
        }
    }
    voice->score =
        voice->phrase_left && !--voice->phrase_left ? voice->resume : sound_source.address;
    voice->note = order;
    voice->left = voice->length;
    voice->timbre = 0;
    voice->bend = CW_UNBENT;
}

static void follow_shape(volatile cw_voice *voice, uint16_t from)
{
    uint8_t order;
    sound_source.address = from;
    while ((order = take_sound_byte()) < CW_SHAPE_HOLD) {
        if (order == CW_SHAPE_STAY)
            return; /* with a hold of 256, which outlasts any note */
        if (order == CW_SHAPE_JUMP)
            sound_source.address = take_sound_word();
        else
            voice->timbre = order << 4;
    }
    voice->hold = order / CW_SHAPE_HOLD;
    voice->volume = order & CW_LOUDEST;
    if (order & CW_SHAPE_BENDS)
        voice->bend = take_sound_byte();
    voice->next = sound_source.address;
    voice->changed = 1;
}

static void step_voice(volatile cw_voice *voice)
{
    if (!--voice->left) {
        start_note(voice);
        follow_shape(voice, voice->shape);
    } else if (!--voice->hold) {
        follow_shape(voice, voice->next);
    }
}

static void advance_song(void)
{
    uint16_t before = cw_sound.phase;
    cw_sound.phase += cw_sound.pace.fraction;
    sound_source.bank = cw_sound.gestures.bank;
    for (uint8_t steps = cw_sound.pace.whole + (cw_sound.phase < before); steps; steps--)
        for (uint8_t i = 0; i < CW_VOICES; i++)
            step_voice(&cw_sound.voices[i]);

    if (!cw_sound.fade_period || --cw_sound.fade_wait)
        return;
    cw_sound.fade_wait = cw_sound.fade_period;
    if (++cw_sound.quiet >= CW_LOUDEST)
        cw_sound.playing = 0;
    for (uint8_t i = 0; i < CW_VOICES; i++)
        cw_sound.voices[i].changed = 1;
}

static void mix_voice(volatile cw_voice *voice)
{
    if (voice->effect_left) {
        voice->changed = 1;
        if (--voice->effect_left) {
            sound_source.address = voice->effect;
            voice->control = take_sound_byte();
            voice->period = take_sound_word();
            voice->effect = sound_source.address;
            return;
        }
    }
    if (!voice->changed)
        return;
    voice->control = voice->timbre;
    if (voice->volume <= cw_sound.quiet)
        return;
    voice->control |= voice->volume - cw_sound.quiet;
    if (CW_VOICES > CW_DRUMS && voice == &cw_sound.voices[CW_VOICES - 1])
        return;
    sound_source.address = cw_sound.pace.pitches + (voice->note * CW_SEMITONE + voice->bend) * 2;
    voice->period = take_sound_word();
}

void cw_advance_sound_twin(void)
{
    if (CW_USES_SONGS && cw_sound.playing)
        advance_song();
    sound_source.bank = cw_sound.sounds_bank;
    for (uint8_t i = 0; i < CW_VOICES; i++)
        mix_voice(&cw_sound.voices[i]);
}
