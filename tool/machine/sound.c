#include "tool/machine/sound.h"

#include "tool/support/files.h"

/* Numbers are stored low byte first. */
typedef struct {
    char riff[4];
    guint32 file_size; /* after this field */
    char wave[8];
    guint32 format_size;
    guint16 encoding, channels;
    guint32 rate, bytes_a_second;
    guint16 sample_size, bits;
    char data[4];
    guint32 data_size;
} WavHeader;
G_STATIC_ASSERT(sizeof(WavHeader) == 44 && G_BYTE_ORDER == G_LITTLE_ENDIAN);

void recording_add(const Sound *sound, gpointer user)
{
    Recording *recording = user;
    if (!recording->samples)
        recording->samples = g_array_new(FALSE, FALSE, sizeof(gint16));
    GArray *all = g_array_append_vals(recording->samples, sound->samples, sound->count);
    recording->sound = (Sound){(const gint16 *)all->data, all->len, sound->rate};
}

void recording_clear(Recording *recording)
{
    g_clear_pointer(&recording->samples, g_array_unref);
    recording->sound = (Sound){0};
}

gboolean write_wav(const Sound *sound, const char *path, GError **error)
{
    guint32 size = sound->count * sizeof(gint16);
    const WavHeader header = {
        .riff = "RIFF",
        .file_size = sizeof header - offsetof(WavHeader, wave) + size,
        .wave = "WAVEfmt ",
        .format_size = offsetof(WavHeader, data) - offsetof(WavHeader, encoding),
        .encoding = 1,
        .channels = 1,
        .rate = sound->rate,
        .bytes_a_second = sound->rate * sizeof(gint16),
        .sample_size = sizeof(gint16),
        .bits = 16,
        .data = "data",
        .data_size = size,
    };
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)&header, sizeof header);
    g_byte_array_append(file, (const guint8 *)sound->samples, size);
    return write_bytes(path, file->data, file->len, error);
}

gboolean pass_logged_sound(const char *path, SoundCallback callback, gpointer user, GError **error)
{
    g_autoptr(GBytes) file = read_bytes(path, error);
    if (!file)
        return FALSE;
    gsize size;
    const WavHeader *header = g_bytes_get_data(file, &size);
    if (size < sizeof *header || header->channels != 1 || header->bits != 16)
        return fail(error, NOWHERE, "the emulator did not log its sound as one 16-bit channel");
    gsize count = (size - sizeof *header) / sizeof(gint16);
    callback(&(Sound){(const gint16 *)(header + 1), count, header->rate}, user);
    return TRUE;
}
