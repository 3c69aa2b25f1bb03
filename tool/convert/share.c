/* Lets one tile serve several palettes. Two patches of the same shape are the same tile when their
 * colours sit in the same entries, so this looks for the order of entries that makes most so. */
#include "tool/convert/draft.h"

enum { MOST_SQUARES = 8000, ORDERS = 6 };

static const guint8 ORDER[ORDERS][3] = {{1, 2, 3}, {1, 3, 2}, {2, 1, 3},
                                        {2, 3, 1}, {3, 1, 2}, {3, 2, 1}};

typedef struct {
    Draft *draft;
    guint (*tiles)[MAX_PALETTES][ORDERS]; /* by patch: a number for what it would become */
    guint *users;                         /* by such number */
    guint count;                          /* how many have users */
    guint8 *choices;                      /* by square: a bit for each of its best palettes */
    guint orders[MAX_PALETTES];
} Sharing;

static guint number_tile(GHashTable *numbers, const Patch *patch, const guint8 *entries,
                         guint order)
{
    gsize size = 8 * patch->image->height;
    char *key = g_malloc0(size + 1);
    for (gsize i = 0; i < size; i++) {
        guint entry = entries[patch->inks[i]];
        key[i] = '0' + (entry ? ORDER[order][entry - 1] : 0);
    }
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
    if (!number)
        number = g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, key, GUINT_TO_POINTER(number));
    return number;
}

static void prepare(Sharing *sharing)
{
    const Draft *draft = sharing->draft;
    const Palettes *palettes = &draft->palettes;
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint palette = 0; palette < palettes->count; palette++) {
        guint8 entries[MAX_INKS];
        for (guint ink = 0; ink < draft->inks->count; ink++)
            entries[ink] = best_entry(palettes, palette, ink, draft->inks);
        for (guint i = 0; i < draft->squares->len; i++) {
            const Square *square = draft->squares->pdata[i];
            const Need *need = draft->needs->pdata[i];
            if (palette_cost(palettes, palette, need, draft->inks) >
                palette_cost(palettes, square->palette, need, draft->inks))
                continue;
            sharing->choices[i] |= 1 << palette;
            for (int quarter = 0; quarter < 4; quarter++) {
                int patch = square->patches[quarter];
                if (patch == NO_PATCH || sharing->tiles[patch][palette][0])
                    continue;
                for (guint order = 0; order < ORDERS; order++)
                    sharing->tiles[patch][palette][order] =
                        number_tile(numbers, draft->patches->pdata[patch], entries, order);
            }
        }
    }
    sharing->users = g_new0(guint, g_hash_table_size(numbers) + 1);
}

static void use(Sharing *sharing, const Square *square, int change)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        int patch = square->patches[quarter];
        if (patch == NO_PATCH)
            continue;
        guint *users =
            &sharing
                 ->users[sharing->tiles[patch][square->palette][sharing->orders[square->palette]]];
        sharing->count -= *users > 0;
        *users += change;
        sharing->count += *users > 0;
    }
}

/* Places the squares that have one palette, and then each of the others where it adds least. */
static guint count_tiles(Sharing *sharing)
{
    GPtrArray *squares = sharing->draft->squares;
    for (int pass = 0; pass < 3; pass++)
        for (guint i = 0; i < squares->len; i++) {
            Square *square = squares->pdata[i];
            if ((__builtin_popcount(sharing->choices[i]) == 1) != (pass == 0))
                continue;
            if (pass == 2)
                use(sharing, square, -1);
            guint best = 0, least = G_MAXUINT;
            for (guint rest = sharing->choices[i]; rest; rest &= rest - 1) {
                square->palette = __builtin_ctz(rest);
                use(sharing, square, 1);
                if (sharing->count < least) {
                    least = sharing->count;
                    best = square->palette;
                }
                use(sharing, square, -1);
            }
            square->palette = best;
            use(sharing, square, 1);
        }
    guint count = sharing->count;
    for (guint i = 0; i < squares->len; i++)
        use(sharing, squares->pdata[i], -1);
    return count;
}

/* Tries every order of two palettes together, as they may agree only when both change. */
static guint reorder_pair(Sharing *sharing, guint a, guint b, guint least)
{
    guint best = sharing->orders[a] * ORDERS + sharing->orders[b];
    for (guint trial = 0; trial < ORDERS * ORDERS; trial++) {
        sharing->orders[a] = trial / ORDERS;
        sharing->orders[b] = trial % ORDERS;
        guint count = count_tiles(sharing);
        if (count < least) {
            least = count;
            best = trial;
        }
    }
    sharing->orders[a] = best / ORDERS;
    sharing->orders[b] = best % ORDERS;
    return least;
}

void draft_share(Draft *draft)
{
    if (draft->squares->len > MOST_SQUARES)
        return;
    Sharing sharing = {.draft = draft, .choices = g_malloc0(draft->squares->len)};
    sharing.tiles = g_malloc0_n(draft->patches->len, sizeof *sharing.tiles);
    prepare(&sharing);
    guint least = count_tiles(&sharing), before;
    do {
        before = least;
        for (guint a = 0; a < draft->palettes.count; a++)
            for (guint b = 0; b < a; b++)
                least = reorder_pair(&sharing, a, b, least);
    } while (least < before);
    count_tiles(&sharing);

    Palettes old = draft->palettes;
    for (guint palette = 0; palette < old.count; palette++)
        for (guint entry = 1; entry < PALETTE_SIZE; entry++)
            draft->palettes.inks[palette][ORDER[sharing.orders[palette]][entry - 1]] =
                old.inks[palette][entry];
    g_free(sharing.tiles);
    g_free(sharing.users);
    g_free(sharing.choices);
}
