#include "tool/targets/intv/cards.h"

#include <math.h>

enum { PIXELS = CARD_SIDE * CARD_SIDE };

/* What each pixel of a card would lose in each colour. */
typedef struct {
    float of[PIXELS][INTV_COLOURS];
} Costs;

static Costs costs_of(const Inks *inks, const Image *square)
{
    g_autofree guint8 *drawn = inks_read(inks, square);
    float distances[INTV_COLOURS][INTV_COLOURS];
    Lab labs[INTV_COLOURS];
    for (guint colour = 0; colour < INTV_COLOURS; colour++)
        labs[colour] = lab_of(INTV_TARGET.rules->gamut.colours[colour]);
    for (guint i = 0; i < INTV_COLOURS * INTV_COLOURS; i++)
        distances[i / INTV_COLOURS][i % INTV_COLOURS] =
            sqrtf(lab_distance(labs[i / INTV_COLOURS], labs[i % INTV_COLOURS]));
    Costs costs = {0};
    int side = square->width, scale = side / CARD_SIDE;
    for (int i = 0; i < side * side; i++) {
        int x = i % side / scale, y = i / side / scale;
        /* A card whose edge is not the ground's colour stands out as a square. */
        float weight = x % (CARD_SIDE - 1) && y % (CARD_SIDE - 1) ? 1 : 1.5F;
        for (guint colour = 0; drawn[i] != NO_INK && colour < INTV_COLOURS; colour++)
            costs.of[y * CARD_SIDE + x][colour] +=
                weight * distances[inks->numbers[drawn[i]]][colour];
    }
    return costs;
}

static guint64 bit_of(int pixel)
{
    return (guint64)1 << (pixel ^ (CARD_SIDE - 1));
}

/* A pixel that is half and half takes the rarer colour, which keeps thin lines. */
static Card draw(const Costs *costs, Card card)
{
    guint64 ties = card.pattern = 0;
    for (int i = 0; card.ink != card.paper && i < PIXELS; i++) {
        float gap = costs->of[i][card.paper] - costs->of[i][card.ink];
        ties |= fabsf(gap) < 0.01F ? bit_of(i) : 0;
        card.pattern |= gap >= 0.01F ? bit_of(i) : 0;
    }
    if (2 * __builtin_popcountll(card.pattern) + __builtin_popcountll(ties) <= PIXELS)
        card.pattern |= ties;
    return card;
}

/* One way to write each card, so that equal shapes share a pattern. */
static Card settle(Card card)
{
    int set = __builtin_popcountll(card.pattern);
    if (set == PIXELS || (card.paper < INTV_INKS && set > PIXELS / 2))
        card = (Card){~card.pattern, card.paper, card.ink};
    return card.pattern ? card : (Card){.paper = card.paper};
}

Card card_fit(const Inks *inks, const Image *square, int paper)
{
    Costs costs = costs_of(inks, square);
    Card best = {0};
    float least = INFINITY;
    for (int i = 0; i < INTV_INKS * INTV_COLOURS; i++) {
        Card card = {0, i / INTV_COLOURS, i % INTV_COLOURS};
        float cost = 0;
        for (int pixel = 0; pixel < PIXELS; pixel++)
            cost += fminf(costs.of[pixel][card.ink], costs.of[pixel][card.paper]);
        if (cost < least && (paper == ANY_COLOUR || card.ink == paper || card.paper == paper)) {
            least = cost;
            best = card;
        }
    }
    return settle(draw(&costs, best));
}

static guint8 best_colour(const Costs *costs, guint64 pixels, guint colours)
{
    guint8 best = 0;
    float least = INFINITY;
    for (guint colour = 0; colour < colours; colour++) {
        float cost = 0;
        for (int i = 0; i < PIXELS; i++)
            cost += pixels & bit_of(i) ? costs->of[i][colour] : 0;
        best = cost < least ? colour : best;
        least = fminf(least, cost);
    }
    return best;
}

Card card_with_pattern(const Inks *inks, const Image *square, guint64 pattern)
{
    Costs costs = costs_of(inks, square);
    return (Card){pattern, best_colour(&costs, pattern, INTV_INKS),
                  best_colour(&costs, ~pattern, INTV_COLOURS)};
}

Card card_with_colours(const Inks *inks, const Image *square, Card colours)
{
    Costs costs = costs_of(inks, square);
    return draw(&costs, colours);
}

/* The paper's bits lie at 9, 10, 13 and 12. */
guint colours_word(Card card)
{
    return card.ink | (card.paper & 3) << 9 | (card.paper & 4) << 11 | (card.paper & 8) << 9;
}

/* The first card of GROM is blank. */
guint card_word(Card card, guint place, guint turn)
{
    return colours_word(card) |
           (place ? CW_INTV_IN_GRAM | place << CW_INTV_CARD_SHIFT | turn << CW_INTV_TURN_SHIFT : 0);
}

void add_pattern(Asset *asset, guint64 pattern)
{
    for (int i = 0; i < CW_INTV_CARD_CELLS; i++)
        asset_word(asset, pattern >> 16 * i & 0xFFFF);
}

/* Maps */

static void add_samples(GArray *samples, const GPtrArray *images)
{
    for (guint i = 0; images && i < images->len; i++)
        if (images->pdata[i])
            g_array_append_val(samples, ((Sample){images->pdata[i], 1}));
}

/* 1 + the index of a pixel's animation, or 0. */
static int animation_at(const Map *map, int x, int y)
{
    int column = x / map->cell_width, row = y / map->cell_height;
    return column < map->columns && row < map->rows
               ? map->cell_animations[row * map->columns + column]
               : 0;
}

/* A card follows only the first animation among its cells. */
static int animation_of(const Map *map, int left, int top)
{
    int found = 0;
    for (int i = 0; !found && i < 4; i++)
        found = animation_at(map, left + i % 2 * CARD_SIDE, top + i / 2 * CARD_SIDE);
    return found - 1;
}

static guint find_look(CardMap *cards, GHashTable *known, int left, int top)
{
    Look look = {image_crop(cards->map->picture, left, top, BLOCK_SIDE, BLOCK_SIDE),
                 animation_of(cards->map, left, top), .count = 0};
    for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
        look.square->pixels[i] |= 0xFF000000;
    /* Equal squares differ if their animations do, so those are looked for one by one. */
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(known, look.square));
    while (index && index <= cards->looks->len &&
           (look_at(cards, index - 1)->animation != look.animation ||
            !image_equal(look_at(cards, index - 1)->square, look.square)))
        index++;
    if (index && index <= cards->looks->len) {
        g_free(look.square);
        return index - 1;
    }
    look.card = card_fit(cards->inks, look.square, ANY_COLOUR);
    g_array_append_val(cards->looks, look);
    if (!index)
        g_hash_table_insert(known, look.square, GUINT_TO_POINTER(cards->looks->len));
    return cards->looks->len - 1;
}

CardMap *card_map_new(const Map *map, const GPtrArray *stamps)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_autoptr(Image) black = image_new(1, 1);
    black->pixels[0] = 0xFF000000; /* for the padding of a map with an odd number of small cells */
    g_array_append_vals(samples, (Sample[]){{map->picture, 1}, {black, 1}}, 2);
    add_samples(samples, stamps);
    for (guint i = 0; i < map->animations->len; i++)
        add_samples(samples, ((const CellAnimation *)map->animations->pdata[i])->frames);

    int columns = (map->picture->width + BLOCK_SIDE - 1) / BLOCK_SIDE,
        rows = (map->picture->height + BLOCK_SIDE - 1) / BLOCK_SIDE;
    CardMap *cards = g_new(CardMap, 1);
    *cards = (CardMap){
        map,  inks_new(samples, INTV_TARGET.rules), columns,
        rows, g_new(guint, columns * rows),         g_array_new(FALSE, FALSE, sizeof(Look))};
    g_autoptr(GHashTable) known = g_hash_table_new(image_hash, image_equal);
    for (int i = 0; i < columns * rows; i++) {
        cards->grid[i] =
            find_look(cards, known, i % columns * BLOCK_SIDE, i / columns * BLOCK_SIDE);
        look_at(cards, cards->grid[i])->count++;
    }
    return cards;
}

void card_map_free(CardMap *cards)
{
    for (guint i = 0; i < cards->looks->len; i++)
        g_free(look_at(cards, i)->square);
    g_array_unref(cards->looks);
    inks_free(cards->inks);
    g_free(cards->grid);
    g_free(cards);
}

Image *look_frame(const CardMap *cards, guint look, guint frame)
{
    const Map *map = cards->map;
    int animation = look_at(cards, look)->animation, at = 0;
    const Image *cell =
        ((const CellAnimation *)map->animations->pdata[animation])->frames->pdata[frame];
    while (cards->grid[at] != look)
        at++;
    Image *square = image_crop(look_at(cards, look)->square, 0, 0, BLOCK_SIDE, BLOCK_SIDE);
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (int x = 0; x < BLOCK_SIDE; x++)
            if (animation_at(map, at % cards->columns * BLOCK_SIDE + x,
                             at / cards->columns * BLOCK_SIDE + y) == animation + 1)
                image_set(square, x, y, image_get(cell, x % cell->width, y % cell->height));
    return square;
}
