/* An area's scenery on its way to a console. The steps are in the order of their use. */
#pragma once

#include "tool/convert/palettes.h"

enum { NO_PATCH = -1, MOST_BLOCKS = 65000 };

/* 8 x 8 px as drawn. */
typedef struct {
    Image *image;        /* its frames, one under another */
    const GArray *ticks; /* NULL if it is still */
    guint number;
    double uses;
    guint8 *inks; /* of the image's pixels */
} Patch;

/* 16 x 16 px as drawn. */
typedef struct {
    int patches[4]; /* NO_PATCH beyond the map */
    guint number;
    double uses;
    guint palette;  /* with COLOURS_BY_BLOCK */
    guint looks[4]; /* of each patch that there is */
    guint block;    /* in the finished scenery */
} Square;

/* A tile as the console will have it. */
typedef struct {
    GArray *frames;      /* of Tile */
    const GArray *ticks; /* NULL if it is still */
    guint palette;       /* one with which it is seen */
    double weight;
    guint shown_as; /* itself, or the look into which it is merged */
    guint tile;     /* in the finished scenery */
} Look;

typedef struct {
    const Art *art;
    const Area *area;
    const ArtRules *rules;

    GPtrArray *glyphs, *patches; /* of Patch */
    GPtrArray *squares;          /* of Square */
    GArray *layouts;             /* of Layout, in squares */
    GArray *stamps;              /* of int: a square, or NO_PATCH */

    Inks *inks;
    Palettes palettes;
    GPtrArray *needs; /* of Need: by square or by patch, as the colouring is, then the glyphs' */
    GPtrArray *looks; /* of Look */
    guint merged;     /* how many of them were merged away */
} Draft;

/* Cuts the area into its distinct patches and squares. */
gboolean draft_cut(Draft *draft, GError **error);

/* Finds the inks and the palettes. */
void draft_colour(Draft *draft);

/* With COLOURS_BY_BLOCK: reorders palettes, and moves squares between equally good ones, so that
 * patches of the same shape become the same tile. */
void draft_share(Draft *draft);

/* Makes the looks, and puts the glyphs in the scenery. */
void draft_draw(Draft *draft, Scenery *scenery);

/* Merges `excess` still looks into those most like them. There must be more than that. */
void draft_merge(Draft *draft, guint excess);

/* Warns of each file that lost something, and fills in Scenery.changes. */
void draft_report(const Draft *draft, Scenery *scenery);

/* How much something matters that is used so often: less than in proportion, or the rare things
 * that a player looks for would count for nothing. */
double weight_of_uses(double uses);

/* The number in the gamut of a tile's pixel, in a block with the given palette. */
guint tile_number_at(const Scenery *scenery, const Tile *tile, guint palette, int pixel,
                     const ArtRules *rules);
