#include "tool/model/sound.h"

#include <math.h>

enum { CONCERT_A = 69, CONCERT_A_HERTZ = 440 };

static void song_free(gpointer data)
{
    Song *song = data;
    g_free(song->name);
    g_array_unref(song->moments);
    g_array_unref(song->origins);
    g_free(song);
}

static void effect_free(gpointer data)
{
    Effect *effect = data;
    g_free(effect->name);
    g_array_unref(effect->pitches);
    g_array_unref(effect->envelope);
    g_free(effect);
}

Sounds *sounds_new(void)
{
    Sounds *sounds = g_new(Sounds, 1);
    *sounds = (Sounds){g_ptr_array_new_with_free_func(song_free),
                       g_ptr_array_new_with_free_func(effect_free)};
    return sounds;
}

void sounds_free(Sounds *sounds)
{
    g_ptr_array_unref(sounds->songs);
    g_ptr_array_unref(sounds->effects);
    g_free(sounds);
}

Song *sounds_add_song(Sounds *sounds, const char *name, Place place)
{
    Song *song = g_new(Song, 1);
    *song = (Song){.name = g_strdup(name),
                   .place = place,
                   .loops = TRUE,
                   .volume = 1,
                   .parts = {-1, -1, -1},
                   .moments = g_array_new(FALSE, TRUE, sizeof(Moment)),
                   .origins = g_array_new(FALSE, TRUE, sizeof(Origin))};
    for (guint i = 0; i < MOST_INSTRUMENTS; i++)
        song->waves[i] = -1;
    g_ptr_array_add(sounds->songs, song);
    return song;
}

Effect *sounds_add_effect(Sounds *sounds, const char *name, Place place)
{
    static const double PITCH = 72, ENVELOPE[] = {15, 0};
    Effect *effect = g_new(Effect, 1);
    *effect = (Effect){.name = g_strdup(name),
                       .place = place,
                       .pitches = g_array_new(FALSE, FALSE, sizeof(double)),
                       .envelope = g_array_new(FALSE, FALSE, sizeof(double)),
                       .ticks = 12,
                       .priority = 1};
    g_array_append_vals(effect->pitches, &PITCH, 1);
    g_array_append_vals(effect->envelope, ENVELOPE, G_N_ELEMENTS(ENVELOPE));
    g_ptr_array_add(sounds->effects, effect);
    return effect;
}

double pitch_of_hertz(double hertz)
{
    return CONCERT_A + 12 * log2(hertz / CONCERT_A_HERTZ);
}

double hertz_of_pitch(double pitch)
{
    return CONCERT_A_HERTZ * exp2((pitch - CONCERT_A) / 12);
}
