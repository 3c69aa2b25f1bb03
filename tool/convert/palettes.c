/* The search for the palettes that lose least: needs go to their best palette and each palette is
 * bettered for the needs it has, in turn, and then one palette is shaken up to try again. */
#include "tool/convert/palettes.h"

#include <math.h>

enum { MOST_NEEDS = 1500, MOST_SHAKES = 400, EFFORT = 60000000 };

static const double BORDER_SHARE = 0.07;

typedef struct {
    const Inks *inks;
    GPtrArray *needs;
    double (*loads)[MAX_INKS]; /* by palette: the weight of each ink in the needs that use it */
    double *costs;             /* by need */
    long effort;
    double border_weight; /* of the screen round the picture, which shows the backdrop */
} Search;

Need *need_new(const Inks *inks, const double weights[MAX_INKS])
{
    double joined[MAX_INKS] = {0};
    guint count = 0;
    for (guint ink = 0; ink < inks->count; ink++)
        if (weights[ink] > 0) {
            count += joined[inks->first[ink]] == 0;
            joined[inks->first[ink]] += weights[ink];
        }
    Need *need = g_malloc0(sizeof(Need) + count * sizeof need->uses[0]);
    for (guint ink = 0; ink < inks->count; ink++)
        if (joined[ink] > 0) {
            need->uses[need->count].ink = ink;
            need->uses[need->count++].weight = joined[ink];
        }
    return need;
}

static float ink_cost(const guint8 *palette, guint ink, const Inks *inks)
{
    float least = 1e6F;
    for (guint entry = 0; entry < PALETTE_SIZE; entry++)
        if (palette[entry] != NO_INK)
            least = MIN(least, inks->cost[ink][palette[entry]]);
    return least;
}

double palette_cost(const Palettes *palettes, guint palette, const Need *need, const Inks *inks)
{
    double cost = 0;
    for (guint i = 0; i < need->count; i++)
        cost += need->uses[i].weight * ink_cost(palettes->inks[palette], need->uses[i].ink, inks);
    return cost;
}

guint best_palette(const Palettes *palettes, const Need *need, const Inks *inks)
{
    guint best = 0;
    double least = INFINITY;
    for (guint palette = 0; palette < palettes->count && least > 0; palette++) {
        double cost = palette_cost(palettes, palette, need, inks);
        if (cost < least) {
            least = cost;
            best = palette;
        }
    }
    return best;
}

guint best_entry(const Palettes *palettes, guint palette, guint ink, const Inks *inks)
{
    const guint8 *entries = palettes->inks[palette];
    float least = ink_cost(entries, ink, inks);
    for (guint entry = 0; entry < PALETTE_SIZE; entry++)
        if (entries[entry] != NO_INK && inks->cost[ink][entries[entry]] == least)
            return entry;
    return 0;
}

void sort_palettes(Palettes *palettes, const Inks *inks)
{
    for (guint palette = 0; palette < palettes->count; palette++) {
        guint8 *entries = palettes->inks[palette];
        for (guint i = palettes->backdrop; i < palettes->size; i++)
            for (guint j = i + 1; j < palettes->size; j++) {
                guint8 early = entries[i], late = entries[j];
                if (late != NO_INK && (early == NO_INK || inks->shown[late].lightness >
                                                              inks->shown[early].lightness)) {
                    entries[i] = late;
                    entries[j] = early;
                }
            }
    }
}

static double need_weight(const Need *need)
{
    double weight = 0;
    for (guint i = 0; i < need->count; i++)
        weight += need->uses[i].weight;
    return weight;
}

static int heavier_need_first(gconstpointer a, gconstpointer b)
{
    double x = need_weight(*(Need *const *)a), y = need_weight(*(Need *const *)b);
    return x > y ? -1 : x < y;
}

/* Copies of the heaviest needs, with those of the same inks added together. */
static GPtrArray *join_needs(const GPtrArray *needs)
{
    GPtrArray *joined = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_inks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < needs->len; i++) {
        const Need *need = needs->pdata[i];
        char key[MAX_INKS + 1] = {0};
        for (guint j = 0; j < need->count; j++)
            key[j] = need->uses[j].ink + 1;
        Need *sum = g_hash_table_lookup(by_inks, key);
        for (guint j = 0; sum && j < need->count; j++)
            sum->uses[j].weight += need->uses[j].weight;
        if (!sum) {
            sum = g_memdup2(need, sizeof(Need) + need->count * sizeof need->uses[0]);
            g_hash_table_insert(by_inks, g_strdup(key), sum);
            g_ptr_array_add(joined, sum);
        }
    }
    g_ptr_array_sort(joined, heavier_need_first);
    g_ptr_array_set_size(joined, MIN(joined->len, MOST_NEEDS));
    return joined;
}

/* A border looks best in the picture's commonest colour, which is ink 0. */
static double border_cost(const Search *search, guint backdrop)
{
    return backdrop == NO_INK ? 0 : search->border_weight * search->inks->cost[0][backdrop];
}

static double share_out(Search *search, const Palettes *palettes)
{
    double total = border_cost(search, palettes->inks[0][0]);
    memset(search->loads, 0, MAX_PALETTES * sizeof *search->loads);
    for (guint i = 0; i < search->needs->len; i++) {
        const Need *need = search->needs->pdata[i];
        guint palette = best_palette(palettes, need, search->inks);
        total += search->costs[i] = palette_cost(palettes, palette, need, search->inks);
        for (guint j = 0; j < need->count; j++)
            search->loads[palette][need->uses[j].ink] += need->uses[j].weight;
        search->effort += need->count * palettes->count * PALETTE_SIZE;
    }
    return total;
}

/* Puts the best ink in one entry of the palettes from `first` to before `end`. */
static void refill(Search *search, Palettes *palettes, guint first, guint end, guint entry)
{
    const Inks *inks = search->inks;
    double savings[MAX_INKS] = {0};
    guint8 best = palettes->inks[first][entry];
    for (guint palette = first; palette < end; palette++) {
        palettes->inks[palette][entry] = NO_INK;
        for (guint ink = 0; ink < inks->count; ink++) {
            double load = search->loads[palette][ink];
            float without = load > 0 ? ink_cost(palettes->inks[palette], ink, inks) : 0;
            for (guint other = 0; without > 0 && other < inks->count; other++)
                savings[other] += load * MAX(0, (double)without - inks->cost[ink][other]);
            search->effort += without > 0 ? inks->count : 1;
        }
    }
    for (guint ink = 0; entry == 0 && ink < inks->count; ink++)
        savings[ink] -= border_cost(search, ink);
    for (guint ink = 0; ink < inks->count; ink++)
        if (inks->first[ink] == ink && savings[ink] > (best == NO_INK ? 0 : savings[best]))
            best = ink;
    for (guint palette = first; palette < end; palette++)
        palettes->inks[palette][entry] = best;
}

static void better_palette(Search *search, Palettes *palettes, guint palette)
{
    for (guint entry = palettes->backdrop; entry < palettes->size; entry++)
        refill(search, palettes, palette, palette + 1, entry);
}

static double settle(Search *search, Palettes *palettes)
{
    double cost = share_out(search, palettes), before;
    do {
        before = cost;
        for (guint palette = 0; palette < palettes->count; palette++)
            better_palette(search, palettes, palette);
        if (palettes->backdrop)
            refill(search, palettes, 0, palettes->count, 0);
        cost = share_out(search, palettes);
    } while (cost < before * 0.999);
    return cost;
}

/* Gives a palette over to one need, picked by how badly the palettes serve it. */
static void shake(Search *search, Palettes *palettes, guint palette, GRand *random)
{
    double left = g_rand_double(random) * share_out(search, palettes);
    guint picked = 0;
    while (picked + 1 < search->needs->len && (left -= search->costs[picked]) > 0)
        picked++;
    const Need *need = search->needs->pdata[picked];
    memset(search->loads[palette], 0, sizeof *search->loads);
    for (guint i = 0; i < need->count; i++)
        search->loads[palette][need->uses[i].ink] = need->uses[i].weight;
    memset(palettes->inks[palette] + palettes->backdrop, NO_INK, PALETTE_SIZE - palettes->backdrop);
    better_palette(search, palettes, palette);
    better_palette(search, palettes, palette);
}

static double start_afresh(Search *search, Palettes *palettes, guint backdrop, GRand *random)
{
    memset(palettes->inks, NO_INK, sizeof palettes->inks);
    for (guint palette = 0; palette < palettes->count; palette++)
        palettes->inks[palette][0] = backdrop;
    for (guint palette = 0; palette < palettes->count; palette++)
        shake(search, palettes, palette, random);
    return settle(search, palettes);
}

void choose_palettes(Palettes *palettes, const GPtrArray *needs, const Inks *inks)
{
    if (pack_palettes(palettes, needs, inks))
        return;
    g_autoptr(GPtrArray) joined = join_needs(needs);
    g_autofree double *costs = g_new0(double, joined->len);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double loads[MAX_PALETTES][MAX_INKS], least = INFINITY;
    Search search = {inks, joined, loads, costs, 0, 0};
    for (guint i = 0; palettes->backdrop && i < joined->len; i++)
        search.border_weight += BORDER_SHARE * need_weight(joined->pdata[i]);

    for (guint ink = 0; ink < inks->count && search.effort < EFFORT; ink++) {
        if (inks->first[ink] != ink)
            continue;
        Palettes trial = *palettes;
        double cost = start_afresh(&search, &trial, palettes->backdrop ? ink : NO_INK, random);
        if (cost < least) {
            least = cost;
            *palettes = trial;
        }
    }
    search.effort = 0;
    for (guint i = 0; i < MOST_SHAKES && search.effort < EFFORT && least > 0; i++) {
        Palettes trial = *palettes;
        shake(&search, &trial, i % trial.count, random);
        if (i % 3 == 0)
            shake(&search, &trial, g_rand_int_range(random, 0, trial.count), random);
        double cost = settle(&search, &trial);
        if (cost < least) {
            least = cost;
            *palettes = trial;
        }
    }
}
