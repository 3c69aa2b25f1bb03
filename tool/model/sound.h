/* Songs and effects as the author wrote them. They know no file format and no sound chip.
 *
 * A pitch is a MIDI note number, with a fraction. That of noise is the pitch of a 32nd of the rate
 * at which it takes a new value.
 */
#pragma once

#include "tool/support/report.h"

typedef enum { WAVE_SQUARE, WAVE_PULSE, WAVE_THIN, WAVE_NOISE, WAVE_TRIANGLE, WAVE_NONE } Wave;

enum { NOISE_POINTS = 32, MOST_INSTRUMENTS = 255, PARTS_OF_A_SONG = 3 };

/* One channel during one step. */
typedef struct {
    float loudness; /* 1 is the loudest instrument at full volume; the rest is unset if it is 0 */
    float pitch;
    guint8 wave;
    guint8 is_struck; /* a note starts */
} Moment;

/* Where in the module a step comes from. */
typedef struct {
    guint16 pattern, row;
} Origin;

typedef struct {
    char *name;
    Place place;

    /* The author's choices */
    gboolean loops;
    double volume;
    int parts[PARTS_OF_A_SONG];  /* the channels of lead, harmony and bass, from 0; or -1 */
    guint64 dropped;             /* a bit a channel */
    int waves[MOST_INSTRUMENTS]; /* by instrument, from 0; or -1 */

    /* The performance */
    guint channels, instruments;
    double steps_a_second;
    guint loop;      /* the step that follows the last */
    GArray *moments; /* of Moment: see song_moment */
    GArray *origins; /* of Origin, by step */
} Song;

typedef struct {
    char *name;
    Place place;
    Wave wave;
    GArray *pitches, *envelope; /* of double */
    double sweep, vibrato;      /* semitones */
    guint ticks, priority;
} Effect;

typedef struct Sounds {
    GPtrArray *songs, *effects; /* by number */
} Sounds;

Sounds *sounds_new(void);
void sounds_free(Sounds *sounds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sounds, sounds_free)

Song *sounds_add_song(Sounds *sounds, const char *name, Place place);
Effect *sounds_add_effect(Sounds *sounds, const char *name, Place place);

static inline guint song_steps(const Song *song)
{
    return song->origins->len;
}

static inline const Moment *song_moment(const Song *song, guint step, guint channel)
{
    return &g_array_index(song->moments, Moment, step * song->channels + channel);
}

double pitch_of_hertz(double hertz);
double hertz_of_pitch(double pitch);
