/* Sound as a machine makes it, and as a WAV file keeps it: one channel of 16-bit samples. */
#pragma once

#include "tool/support/report.h"

/* A stretch of sound. It owns nothing. */
typedef struct {
    const gint16 *samples;
    gsize count;
    guint rate; /* samples a second */
} Sound;

typedef void (*SoundCallback)(const Sound *sound, gpointer user);

/* Stretches of one rate, end to end. It starts as {0}. */
typedef struct {
    GArray *samples; /* of gint16 */
    Sound sound;     /* all of them */
} Recording;

/* A SoundCallback, whose `user` is a Recording. */
void recording_add(const Sound *sound, gpointer user);
void recording_clear(Recording *recording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recording, recording_clear)

gboolean write_wav(const Sound *sound, const char *path, GError **error);

/* Passes on what an emulator has logged: a WAV with the plain 44-byte header and one channel. */
gboolean pass_logged_sound(const char *path, SoundCallback callback, gpointer user, GError **error);
