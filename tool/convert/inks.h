/* The colours that some art is drawn in, each with a small number, its ink, and each matched to one
 * of a console's colours. Art with more colours than there are inks has its most alike ones joined.
 */
#pragma once

#include "tool/convert/colour.h"

enum { MAX_INKS = 255, NO_INK = 255 }; /* NO_INK is a pixel under half opaque */

typedef struct {
    const Image *image;
    double weight; /* how much each of its pixels matters */
} Sample;

typedef struct {
    guint count;
    GHashTable *by_colour;
    Colour colours[MAX_INKS]; /* heaviest first */
    Lab drawn[MAX_INKS];
    double weights[MAX_INKS];
    double touching[MAX_INKS][MAX_INKS]; /* the weight of the pixel edges between two inks */

    guint16 numbers[MAX_INKS]; /* in the gamut */
    Lab shown[MAX_INKS];
    guint8 first[MAX_INKS];  /* the first ink with the same number, which stands for them all */
    gboolean lost[MAX_INKS]; /* it can no longer be told from a heavier ink beside it */
    float cost[MAX_INKS][MAX_INKS]; /* of showing the first ink in the colour of the second */
} Inks;

/* From an array of Sample. */
Inks *inks_new(const GArray *samples, const ArtRules *rules);
void inks_free(Inks *inks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inks, inks_free)

/* The ink of each pixel of an image whose colours were among the samples. */
guint8 *inks_read(const Inks *inks, const Image *image);

/* How badly a pixel in `ink` is served by a colour of the gamut: 0 if nothing is lost. */
float ink_loss(const Inks *inks, guint ink, guint number, const Gamut *gamut);
