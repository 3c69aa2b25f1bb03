/* What a module's sample sounds like, in the terms that a sound chip has. */
#pragma once

#include <xmp.h>

#include "tool/model/sound.h"

typedef struct {
    float *points; /* from -1 to 1; a loop is written out several times */
    guint length;
    guint loop_start; /* or `length` */
    Wave wave;
    double cycle;      /* its pitch, as points to a cycle */
    double grain;      /* as noise: points to each new value */
    double loop_level; /* see sample_level */
    double peak_level;
} Sample;

/* NULL if it is empty or silent. */
Sample *sample_study(const struct xmp_sample *source);
void sample_free(Sample *sample);

/* How strong it is over some points from a position. Its wave at full height would be 1. */
double sample_level(const Sample *sample, guint position, guint count);
