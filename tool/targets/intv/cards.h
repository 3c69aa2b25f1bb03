/* Scenery as cards. Each 16 x 16 px of a map becomes 8 x 8 in two colours. */
#pragma once

#include "tool/convert/inks.h"
#include "tool/targets/intv/intv.h"

enum { BLOCK_SIDE = 16, CARD_SIDE = 8, ANY_COLOUR = -1, NOT_ANIMATED = -1 };

typedef struct {
    guint64 pattern; /* a byte a line, the top one lowest; a bit that is set shows the ink */
    guint8 ink, paper;
} Card;

/* A square of 16 or 8 px as a card. `paper` is a colour that it must have, or ANY_COLOUR. */
Card card_fit(const Inks *inks, const Image *square, int paper);
/* The best colours for a given pattern, and the best pattern for given colours. */
Card card_with_pattern(const Inks *inks, const Image *square, guint64 pattern);
Card card_with_colours(const Inks *inks, const Image *square, Card colours);

/* The word that shows a card whose pattern is at a place in GRAM. A plain one needs no place. */
guint card_word(Card card, guint place, guint turn);
guint colours_word(Card card);
void add_pattern(Asset *asset, guint64 pattern);

/* Maps */

/* One of the different squares of a map. */
typedef struct {
    Image *square;
    int animation; /* an index in Map.animations, or NOT_ANIMATED */
    guint count;
    Card card;
    guint place, turn; /* where its pattern goes in GRAM, and when */
} Look;

typedef struct {
    const Map *map;
    Inks *inks;
    int columns, rows;
    guint *grid;   /* indexes of looks, row by row */
    GArray *looks; /* of Look */
} CardMap;

/* `stamps` are other images that will be shown on it, or NULL. */
CardMap *card_map_new(const Map *map, const GPtrArray *stamps);
void card_map_free(CardMap *cards);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CardMap, card_map_free)

static inline Look *look_at(const CardMap *cards, guint index)
{
    return &g_array_index(cards->looks, Look, index);
}

/* The square of an animated look in one of its frames. */
Image *look_frame(const CardMap *cards, guint look, guint frame);

/* From places.c. Gives each still look a place from `first` up to before `end`. Two patterns take
 * turns in one only if no screen of so many columns can show both, even while it moves by a card.
 * Where that fails, patterns are replaced by others like them, with a warning. Gives the end of the
 * places that it used. */
guint card_map_place(CardMap *cards, guint first, guint end, int screen_columns);
