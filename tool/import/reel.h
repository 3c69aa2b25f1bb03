/* An image file of any format: its frames, and what it says about playing them. */
#pragma once

#include "tool/model/image.h"
#include "tool/support/report.h"

/* A named animation. */
typedef struct {
    char *name;
    guint first, last; /* frames */
    gboolean backward; /* it starts from the last */
    gboolean turns;    /* each pass goes the other way */
    guint passes;      /* or 0 for ever */
} Tag;

typedef struct {
    GPtrArray *frames; /* of Image: at least one, all the same size */
    GArray *ticks;     /* of guint, by frame; empty if the format has no times */
    GArray *tags;      /* of Tag */
} Reel;

Reel *reel_new(void);
void reel_free(Reel *reel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reel, reel_free)

/* The format is told from the bytes, whatever the file is called. Reads `most_frames` at most. */
Reel *decode_reel(GBytes *file, guint most_frames, Place place, GError **error);

/* All the frames side by side. */
Image *reel_strip(const Reel *reel);

/* The nearest number of ticks, and at least 1. */
guint ticks_from_milliseconds(guint milliseconds);
