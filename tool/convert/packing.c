/* The search for palettes that lose nothing. Sets of inks are bits of a word here, as no more than
 * 32 inks can fit. */
#include "tool/convert/palettes.h"

enum { MOST_INKS = MAX_PALETTES * PALETTE_SIZE, MOST_STEPS = 4000000 };

typedef struct {
    const GArray *sets; /* of guint32 */
    guint32 all, bins[MAX_PALETTES];
    int count, size;
    long steps;
} Packing;

static int size_of(guint32 set)
{
    return __builtin_popcount(set);
}

/* The set that no bin holds and the fewest could, the largest of those; 0 if all are held. */
static guint32 hardest_set(Packing *packing, int open)
{
    guint32 hardest = 0;
    int least = G_MAXINT;
    packing->steps += packing->sets->len;
    for (guint i = 0; i < packing->sets->len; i++) {
        guint32 set = g_array_index(packing->sets, guint32, i);
        int ways = 0, bin = 0;
        for (; bin < open && (set & ~packing->bins[bin]); bin++)
            ways += size_of(set | packing->bins[bin]) <= packing->size;
        int ease = ways * 8 - size_of(set);
        if (bin == open && set && ease < least) {
            least = ease;
            hardest = set;
        }
    }
    return hardest;
}

static gboolean search(Packing *packing, int open)
{
    guint32 placed = 0;
    int room = packing->count * packing->size;
    for (int bin = 0; bin < open; bin++) {
        placed |= packing->bins[bin];
        room -= size_of(packing->bins[bin]);
    }
    if (size_of(packing->all & ~placed) > room || packing->steps > MOST_STEPS)
        return FALSE;
    guint32 set = hardest_set(packing, open);
    if (!set)
        return TRUE;
    for (int growth = 1; growth <= size_of(set); growth++)
        for (int bin = MIN(open, packing->count - 1); bin >= 0; bin--) {
            guint32 before = packing->bins[bin];
            if (size_of(set & ~before) != growth || size_of(set | before) > packing->size)
                continue;
            packing->bins[bin] |= set;
            if (search(packing, MAX(open, bin + 1)))
                return TRUE;
            packing->bins[bin] = before;
        }
    return FALSE;
}

/* `backdrop` is a set of one ink or none. */
static gboolean pack_with(Palettes *palettes, const GArray *sets, guint32 backdrop,
                          const guint8 *ink_of_bit)
{
    g_autoptr(GArray) rest = g_array_new(FALSE, FALSE, sizeof(guint32));
    int start = backdrop ? 1 : 0;
    Packing packing = {.sets = rest, .count = palettes->count, .size = palettes->size - start};
    for (guint i = 0; i < sets->len; i++) {
        guint32 set = g_array_index(sets, guint32, i) & ~backdrop;
        if (size_of(set) > packing.size)
            return FALSE;
        packing.all |= set;
        g_array_append_val(rest, set);
    }
    if (!search(&packing, 0))
        return FALSE;
    for (guint palette = 0; palette < palettes->count; palette++) {
        if (backdrop)
            palettes->inks[palette][0] = ink_of_bit[__builtin_ctz(backdrop)];
        for (int bit = 0, entry = start; bit < MOST_INKS; bit++)
            if (packing.bins[palette] >> bit & 1)
                palettes->inks[palette][entry++] = ink_of_bit[bit];
    }
    return TRUE;
}

gboolean pack_palettes(Palettes *palettes, const GPtrArray *needs, const Inks *inks)
{
    memset(palettes->inks, NO_INK, sizeof palettes->inks);
    guint8 ink_of_bit[MOST_INKS] = {0}, bit_of_ink[MAX_INKS] = {0};
    guint bits = 0;
    for (guint ink = 0; ink < inks->count; ink++)
        if (inks->first[ink] == ink) {
            if (bits == MOST_INKS)
                return FALSE;
            ink_of_bit[bits] = ink;
            bit_of_ink[ink] = bits++;
        }

    g_autoptr(GArray) sets = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < needs->len; i++) {
        const Need *need = needs->pdata[i];
        guint32 set = 0;
        for (guint j = 0; j < need->count; j++)
            set |= 1U << bit_of_ink[need->uses[j].ink];
        if (g_hash_table_add(seen, GUINT_TO_POINTER(set)))
            g_array_append_val(sets, set);
    }
    if (!palettes->backdrop)
        return pack_with(palettes, sets, 0, ink_of_bit);

    /* The screen shows the backdrop while it is blank, so darker ones are tried first. */
    for (guint32 tried = 0; size_of(tried) < (int)bits;) {
        int darkest = -1;
        for (guint bit = 0; bit < bits; bit++)
            if (!(tried >> bit & 1) &&
                (darkest < 0 || inks->shown[ink_of_bit[bit]].lightness <
                                    inks->shown[ink_of_bit[darkest]].lightness))
                darkest = bit;
        guint32 backdrop = 1U << MAX(darkest, 0);
        if (pack_with(palettes, sets, backdrop, ink_of_bit))
            return TRUE;
        tried |= backdrop;
    }
    return bits == 0;
}
