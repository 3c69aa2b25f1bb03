#include "tool/convert/layers.h"

#include <math.h>

enum { SAMPLES_A_MAP = 1024, LIGHTEST_LINE = 45, CLEAR_OF_GROUND = 600 /* a squared distance */ };

int ground_colour(const Art *art, const Figure *figure, const Gamut *gamut)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Colour commonest = 0;
    guint most = 0;
    for (guint map = 0; map < art->maps->len; map++) {
        const Image *picture = ((Map *)art->maps->pdata[map])->picture;
        if (figure->area != EVERY_AREA && (int)art_area_of(art, map) != figure->area)
            continue;
        for (int i = 0; i < SAMPLES_A_MAP; i++) {
            Colour colour =
                picture->pixels[g_rand_int_range(random, 0, picture->width * picture->height)];
            guint count =
                GPOINTER_TO_UINT(g_hash_table_lookup(counts, GUINT_TO_POINTER(colour))) + 1;
            g_hash_table_insert(counts, GUINT_TO_POINTER(colour), GUINT_TO_POINTER(count));
            if (count > most) {
                most = count;
                commonest = colour;
            }
        }
    }
    return most ? (int)gamut_nearest(gamut, commonest) : HOLE;
}

/* The lightness that best parts the figure into its dark lines and its body: the split with the
 * greatest variance between the two, among those that leave the body at least a third. */
static float find_body(const Inks *inks, const double *weights)
{
    float threshold = -1;
    double best = 0;
    for (guint split = 0; split < inks->count; split++) {
        double weight[2] = {0}, sum[2] = {0};
        for (guint ink = 0; weights[split] > 0 && ink < inks->count; ink++) {
            gboolean light = inks->drawn[ink].lightness > inks->drawn[split].lightness;
            weight[light] += weights[ink];
            sum[light] += weights[ink] * inks->drawn[ink].lightness;
        }
        if (weight[1] == 0 || weight[0] > 2 * weight[1])
            continue;
        double variance = weight[0] * weight[1] * pow(sum[1] / weight[1] - sum[0] / weight[0], 2);
        if (variance > best) {
            best = variance;
            threshold = inks->drawn[split].lightness;
        }
    }
    return threshold;
}

static void choose_one(const Inks *inks, const double *weights, float threshold, int ground,
                       const Gamut *gamut, int *numbers)
{
    /* A figure that is nearly all dark is drawn the other way: its lighter details are holes. */
    guint main = NO_INK;
    for (guint ink = 0; ink < inks->count; ink++)
        if (weights[ink] > 0 && inks->drawn[ink].lightness > threshold &&
            (main == NO_INK || weights[ink] > weights[main]))
            main = ink;
    for (guint ink = 0; ink < inks->count; ink++) {
        float lightness = inks->drawn[ink].lightness;
        gboolean body =
            threshold < 0 ? lightness < inks->drawn[main].lightness + 20 : lightness > threshold;
        numbers[ink] = body ? 0 : HOLE;
    }

    guint best = inks->numbers[main];
    double least = INFINITY;
    for (guint number = 0; gamut->colours && number < gamut->count; number++) {
        Lab shown = lab_of(gamut->colours[number]);
        float gap = ground == HOLE ? INFINITY : lab_distance(shown, lab_of(gamut->colours[ground]));
        double cost = 0;
        for (guint ink = 0; ink < inks->count; ink++)
            if (numbers[ink] != HOLE)
                cost += weights[ink] * (sqrtf(lab_mismatch(inks->shown[ink], shown)) +
                                        200 * MAX(0, 1 - gap / CLEAR_OF_GROUND));
        if (gamut->colours[number] && cost < least) {
            least = cost;
            best = number;
        }
    }
    for (guint ink = 0; ink < inks->count; ink++)
        if (numbers[ink] != HOLE)
            numbers[ink] = best;
}

/* Shows each ink as the nearest that is kept, and gives the cost. */
static double use_kept(const Inks *inks, const double *weights, const gboolean *kept, int *numbers)
{
    double total = 0;
    for (guint ink = 0; ink < inks->count; ink++) {
        float least = INFINITY;
        for (guint other = 0; weights[ink] > 0 && other < inks->count; other++)
            if (kept[other] && inks->cost[ink][other] < least) {
                least = inks->cost[ink][other];
                numbers[ink] = inks->numbers[other];
            }
        total += weights[ink] > 0 ? weights[ink] * least : 0;
    }
    return total;
}

/* Drops the colours that are least missed until `layers` are left. */
static void choose_several(const Inks *inks, const double *weights, guint layers, int *numbers)
{
    gboolean kept[MAX_INKS] = {0};
    guint count = 0;
    for (guint ink = 0; ink < inks->count; ink++)
        if (weights[ink] > 0) {
            count += !kept[inks->first[ink]];
            kept[inks->first[ink]] = TRUE;
        }
    for (; count > layers; count--) {
        guint spare = 0;
        double least = INFINITY;
        for (guint ink = 0; ink < inks->count; ink++) {
            if (!kept[ink])
                continue;
            kept[ink] = FALSE;
            double cost = use_kept(inks, weights, kept, numbers);
            kept[ink] = TRUE;
            if (cost < least) {
                least = cost;
                spare = ink;
            }
        }
        kept[spare] = FALSE;
    }
    use_kept(inks, weights, kept, numbers);
}

void choose_layers(const Inks *inks, const double weights[MAX_INKS], guint layers, int ground,
                   const Gamut *gamut, int numbers[MAX_INKS])
{
    float threshold = find_body(inks, weights);
    if (layers == 1) {
        choose_one(inks, weights, threshold, ground, gamut, numbers);
        return;
    }
    /* The dark lines are what makes a figure legible, so they get a layer of black. */
    double body[MAX_INKS] = {0};
    gboolean outlined = FALSE;
    for (guint ink = 0; ink < inks->count; ink++) {
        if (inks->drawn[ink].lightness > MIN(threshold, LIGHTEST_LINE)) {
            body[ink] = weights[ink];
        } else if (weights[ink] > 0) {
            numbers[ink] = gamut_nearest(gamut, 0xFF000000);
            outlined = TRUE;
        }
    }
    choose_several(inks, body, layers - outlined, numbers);
}
