/* Writes small .xm modules: one pattern, four channels and three instruments. */
#pragma once

#include <glib.h>

enum { TUNE_CHANNELS = 4, TUNE_MOST_ROWS = 256 };
typedef enum { TUNE_SQUARE = 1, TUNE_TRIANGLE, TUNE_NOISE } TuneInstrument;

typedef struct {
    guint8 note, instrument, volume, effect, parameter; /* as in the file */
} TuneCell;

typedef struct {
    guint rows, speed, tempo;
    TuneCell cells[TUNE_MOST_ROWS][TUNE_CHANNELS];
} Tune;

/* Channels count from 0. `key` is as in MIDI, with 60 for middle C. Give notes in order. */
void tune_note(Tune *tune, guint channel, TuneInstrument instrument, guint key, guint row,
               guint rows);
void tune_write(const Tune *tune, const char *path);
