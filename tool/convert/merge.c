/* Makes tiles fewer by dropping those that are least missed, and showing the most alike instead. */
#include "tool/convert/draft.h"

#include <math.h>

typedef struct {
    const Draft *draft;
    Lab colours[MAX_PALETTES][256]; /* by palette and pixel */
    GPtrArray *looks;               /* those that may be merged */
} Merger;

/* What is lost by showing `other` in place of `look`, or more than `enough`. Differences that add
 * up over a quarter of the tile count again, as they show from afar. */
static float difference(const Merger *merger, const Look *look, const Look *other, float enough)
{
    const ArtRules *rules = merger->draft->rules;
    const Tile *tile = (Tile *)look->frames->data, *instead = (Tile *)other->frames->data;
    const Lab *drawn = merger->colours[look->palette];
    const Lab *shown =
        rules->colouring == COLOURS_BY_TILE ? merger->colours[other->palette] : drawn;
    float total = 0;
    for (int quarter = 0; quarter < 4 && total <= enough; quarter++) {
        Lab drift = {0};
        for (int i = 0; i < 16; i++) {
            int pixel = quarter / 2 * 32 + quarter % 2 * 4 + i / 4 * 8 + i % 4;
            Lab a = drawn[tile->pixels[pixel]], b = shown[instead->pixels[pixel]];
            int shades = tile->shades[pixel] - instead->shades[pixel];
            total += lab_distance(a, b) + 200 * shades * shades;
            drift.lightness += a.lightness - b.lightness;
            drift.a += a.a - b.a;
            drift.b += a.b - b.b;
        }
        total += lab_distance(drift, (Lab){0}) / 6;
    }
    return total;
}

/* Picks `count` looks, each the one worst served so far, and gives each the weight of all it
 * serves. This bounds the work of the closer search that follows. */
static GPtrArray *shortlist(const Merger *merger, guint count, double *weights)
{
    const GPtrArray *looks = merger->looks;
    GPtrArray *picked = g_ptr_array_new();
    g_autofree float *gaps = g_new0(float, looks->len);
    g_autofree guint *nearest = g_new0(guint, looks->len);
    for (guint i = 0; i < looks->len; i++)
        gaps[i] = 1e12F;
    while (picked->len < count) {
        guint worst = 0;
        for (guint i = 0; i < looks->len; i++)
            if (gaps[i] * ((Look *)looks->pdata[i])->weight >
                gaps[worst] * ((Look *)looks->pdata[worst])->weight)
                worst = i;
        for (guint i = 0; i < looks->len; i++) {
            float gap =
                i == worst ? -1 : difference(merger, looks->pdata[i], looks->pdata[worst], gaps[i]);
            if (gap < gaps[i]) {
                gaps[i] = gap;
                nearest[i] = picked->len;
            }
        }
        g_ptr_array_add(picked, looks->pdata[worst]);
    }
    for (guint i = 0; i < looks->len; i++)
        weights[nearest[i]] += ((Look *)looks->pdata[i])->weight;
    return picked;
}

/* The look whose going costs least, counting those that it already stands in for. */
static guint least_missed(guint count, const float *gaps, const double *weights,
                          const gboolean *gone)
{
    g_autofree double *costs = g_new0(double, count);
    for (guint i = 0; i < count; i++) {
        float first = INFINITY, second = INFINITY;
        guint nearest = 0;
        for (guint j = 0; j < count; j++) {
            float gap = gaps[i * count + j];
            if (gap >= second || gone[j])
                continue;
            second = MAX(first, gap);
            if (gap < first) {
                first = gap;
                nearest = j;
            }
        }
        costs[nearest] += weights[i] * (second - first);
    }
    guint best = 0;
    for (guint i = 0; i < count; i++)
        if (!gone[i] && (gone[best] || costs[i] < costs[best]))
            best = i;
    return best;
}

static GPtrArray *choose_kept(const Merger *merger, guint wanted)
{
    guint count = MIN(merger->looks->len, 2 * wanted);
    g_autofree double *weights = g_new0(double, count);
    g_autoptr(GPtrArray) picked = shortlist(merger, count, weights);
    g_autofree float *gaps = g_new0(float, (gsize)count *count);
    g_autofree gboolean *gone = g_new0(gboolean, count);
    for (guint i = 0; i < count * count; i++)
        gaps[i] = difference(merger, picked->pdata[i / count], picked->pdata[i % count], INFINITY);
    for (guint left = count; left > wanted; left--)
        gone[least_missed(count, gaps, weights, gone)] = TRUE;
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        if (!gone[i])
            g_ptr_array_add(kept, picked->pdata[i]);
    return kept;
}

static void find_colours(Merger *merger)
{
    const Draft *draft = merger->draft;
    for (guint ink = 0; ink < draft->inks->count; ink++) {
        if (draft->rules->colouring == COLOURS_BY_ROW)
            merger->colours[0][draft->inks->numbers[ink]] = draft->inks->shown[ink];
        for (guint palette = 0; palette < draft->palettes.count; palette++)
            for (guint entry = 0; entry < PALETTE_SIZE; entry++)
                if (draft->palettes.inks[palette][entry] == ink)
                    merger->colours[palette][entry] = draft->inks->shown[ink];
    }
}

void draft_merge(Draft *draft, guint excess)
{
    g_autoptr(GPtrArray) still = g_ptr_array_new();
    Merger merger = {.draft = draft, .looks = still};
    find_colours(&merger);
    for (guint i = 0; i < draft->looks->len; i++)
        if (!((Look *)draft->looks->pdata[i])->ticks)
            g_ptr_array_add(still, draft->looks->pdata[i]);
    g_autoptr(GPtrArray) kept = choose_kept(&merger, still->len - excess);
    for (guint i = 0; i < still->len; i++) {
        Look *look = still->pdata[i];
        float least = g_ptr_array_find(kept, look, NULL) ? 0 : INFINITY;
        for (guint j = 0; j < kept->len && least > 0; j++) {
            const Look *other = kept->pdata[j];
            float gap = difference(&merger, look, other, least);
            if (gap < least) {
                least = gap;
                look->shown_as = other->shown_as;
            }
        }
    }
    draft->merged = excess;
}
