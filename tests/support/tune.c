#include "tests/support/tune.h"

#include "tool/support/files.h"

enum { KEY_OFF = 97, KEY_OF_NOTE_0 = 11 };
enum { HEADER_SIZE = 276, PATTERN_HEADER_SIZE = 9, INSTRUMENT_SIZE = 263, SAMPLE_HEADER_SIZE = 40 };
enum { CYCLE = 32, NOISE_LENGTH = 2048, PEAK = 100 }; /* a cycle of 32 points plays in tune */

void tune_note(Tune *tune, guint channel, TuneInstrument instrument, guint key, guint row,
               guint rows)
{
    g_assert_cmpuint(row + rows, <=, tune->rows);
    tune->cells[row][channel] = (TuneCell){.note = key - KEY_OF_NOTE_0, .instrument = instrument};
    if (row + rows < tune->rows)
        tune->cells[row + rows][channel].note = KEY_OFF;
}

/* Low byte first, and then zeros. */
static void put(GString *file, guint value, guint size)
{
    for (; size--; value >>= 8)
        g_string_append_c(file, (char)value);
}

static int point(TuneInstrument instrument, int at, GRand *random)
{
    if (instrument == TUNE_SQUARE)
        return at < CYCLE / 2 ? PEAK : -PEAK;
    if (instrument == TUNE_TRIANGLE)
        return PEAK - ABS(at - CYCLE / 2) * 4 * PEAK / CYCLE;
    return g_rand_int_range(random, -PEAK, PEAK);
}

static void put_instrument(GString *file, TuneInstrument instrument)
{
    gsize end = file->len + INSTRUMENT_SIZE;
    put(file, INSTRUMENT_SIZE, 4 + 22 + 1); /* with no name or type */
    put(file, 1, 2);                        /* samples */
    put(file, SAMPLE_HEADER_SIZE, end - file->len);

    int length = instrument == TUNE_NOISE ? NOISE_LENGTH : CYCLE;
    put(file, length, 4);
    put(file, 0, 4); /* the loop's start */
    put(file, length, 4);
    put(file, 64, 2);   /* volume, and no fine tuning */
    put(file, 1, 1);    /* it loops */
    put(file, 128, 25); /* in the centre, with no transposition or name */

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int at = 0, last = 0; at < length; at++) {
        int now = point(instrument, at, random);
        put(file, now - last, 1);
        last = now;
    }
}

void tune_write(const Tune *tune, const char *path)
{
    g_autoptr(GString) file = g_string_new(NULL);
    g_string_printf(file, "Extended Module: %20s\x1a%-20s", "", "FastTracker v2.00");
    put(file, 0x104, 2);
    put(file, HEADER_SIZE, 4);
    /* Positions, the restart, channels, patterns, instruments, linear pitch, speed and tempo. */
    const guint numbers[] = {1, 0, TUNE_CHANNELS, 1, TUNE_NOISE, 1, tune->speed, tune->tempo};
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        put(file, numbers[i], 2);
    put(file, 0, 256); /* the order */

    guint size = tune->rows * sizeof tune->cells[0];
    put(file, PATTERN_HEADER_SIZE, 5);
    put(file, tune->rows, 2);
    put(file, size, 2);
    g_string_append_len(file, (const char *)tune->cells, size);
    for (TuneInstrument instrument = TUNE_SQUARE; instrument <= TUNE_NOISE; instrument++)
        put_instrument(file, instrument);
    g_assert_true(write_bytes(path, file->str, file->len, NULL));
}
