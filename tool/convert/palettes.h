/* Chooses a few small palettes for many patches of art, each of which must use just one. */
#pragma once

#include "tool/convert/inks.h"

/* The inks of one block, tile or sprite. Only inks that stand for their number (Inks.first). */
typedef struct {
    guint count;
    struct {
        guint8 ink;
        float weight;
    } uses[]; /* in order of ink */
} Need;

/* From the weight of each ink, most of them 0. */
Need *need_new(const Inks *inks, const double weights[MAX_INKS]);

typedef struct {
    guint count, size;                       /* how many palettes, and how many inks in each */
    gboolean backdrop;                       /* entry 0 is the same in all */
    guint8 inks[MAX_PALETTES][PALETTE_SIZE]; /* NO_INK where unused */
} Palettes;

/* Looks for palettes that hold every Need whole, and says whether it found them. */
gboolean pack_palettes(Palettes *palettes, const GPtrArray *needs, const Inks *inks);

/* The same, or failing that the palettes that lose least. */
void choose_palettes(Palettes *palettes, const GPtrArray *needs, const Inks *inks);

double palette_cost(const Palettes *palettes, guint palette, const Need *need, const Inks *inks);
guint best_palette(const Palettes *palettes, const Need *need, const Inks *inks);
guint best_entry(const Palettes *palettes, guint palette, guint ink, const Inks *inks);

/* Puts each palette in order from light to dark, but for the backdrop, with unused entries last. */
void sort_palettes(Palettes *palettes, const Inks *inks);
