/* Shares GRAM among a map's patterns, by colouring the graph of which are ever seen together. */
#include "tool/targets/intv/cards.h"

enum { BLANK = 0, NO_SHAPE = G_MAXUINT };

/* A pattern that some looks have. The first is blank, and needs no place. */
typedef struct {
    guint64 pattern;
    guint count;   /* of cells */
    guint keeper;  /* itself, or the shape that replaced it */
    guint nearest; /* of the others that are kept, or NO_SHAPE if that is not known */
    guint place, turn;
} Shape;

typedef struct {
    CardMap *cards;
    Shape *shapes;
    guint count, kept;
    guint *shape_of; /* by look */
    GArray *live;    /* of guint: the shapes still kept once they are few enough, commonest first */
    guint8 *meet;    /* for each two of those */
    guint *rank;     /* by shape: its index in `live` */
} Placing;

static guint keeper_of(const Placing *placing, guint shape)
{
    while (placing->shapes[shape].keeper != shape)
        shape = placing->shapes[shape].keeper;
    return shape;
}

static void find_shapes(Placing *placing)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
    placing->count = 1;
    for (guint i = 0; i < placing->cards->looks->len; i++) {
        Look *look = look_at(placing->cards, i);
        if (look->animation != NOT_ANIMATED || !look->card.pattern)
            continue;
        guint shape = GPOINTER_TO_UINT(g_hash_table_lookup(known, &look->card.pattern));
        if (!shape) {
            shape = placing->count++;
            placing->shapes[shape] =
                (Shape){look->card.pattern, .keeper = shape, .nearest = NO_SHAPE};
            g_hash_table_insert(known, &look->card.pattern, GUINT_TO_POINTER(shape));
        }
        placing->shapes[placing->shape_of[i] = shape].count += look->count;
    }
    placing->kept = placing->count - 1;
}

/* A plain card can be all ink as well as all paper. */
static guint distance(const Placing *placing, guint shape, guint other)
{
    guint bits =
        __builtin_popcountll(placing->shapes[shape].pattern ^ placing->shapes[other].pattern);
    return other == BLANK ? MIN(bits, CARD_SIDE * CARD_SIDE - bits) : bits;
}

static guint loss_without(const Placing *placing, guint index)
{
    Shape *shape = &placing->shapes[index];
    if (shape->nearest == NO_SHAPE || placing->shapes[shape->nearest].keeper != shape->nearest) {
        shape->nearest = BLANK;
        for (guint other = 1; other < placing->count; other++)
            if (other != index && placing->shapes[other].keeper == other &&
                distance(placing, index, other) < distance(placing, index, shape->nearest))
                shape->nearest = other;
    }
    return shape->count * distance(placing, index, shape->nearest);
}

static guint8 *meeting(const Placing *placing, guint a, guint b)
{
    return &placing->meet[placing->rank[a] * placing->live->len + placing->rank[b]];
}

/* Replaces the shape that is least missed: of all, or of those that `crowded` meets. */
static void drop_one(Placing *placing, guint crowded)
{
    guint best = NO_SHAPE, least = G_MAXUINT;
    for (guint i = 1; i < placing->count; i++) {
        if (placing->shapes[i].keeper == i &&
            (crowded == NO_SHAPE || *meeting(placing, crowded, i)) &&
            loss_without(placing, i) < least) {
            least = loss_without(placing, i);
            best = i;
        }
    }
    guint keeper = placing->shapes[best].keeper = placing->shapes[best].nearest;
    placing->shapes[keeper].count += placing->shapes[best].count;
    placing->kept--;
    for (guint i = 0; placing->meet && keeper != BLANK && i < placing->live->len; i++) {
        guint other = g_array_index(placing->live, guint, i);
        *meeting(placing, other, keeper) = *meeting(placing, keeper, other) |=
            *meeting(placing, best, other);
    }
}

static int commonest_first(gconstpointer a, gconstpointer b, gpointer shapes)
{
    return (int)((Shape *)shapes)[*(const guint *)b].count -
           (int)((Shape *)shapes)[*(const guint *)a].count;
}

static void find_meetings(Placing *placing, int reach)
{
    const CardMap *cards = placing->cards;
    for (guint i = 1; i < placing->count; i++)
        if (placing->shapes[i].keeper == i)
            g_array_append_val(placing->live, i);
    g_array_sort_with_data(placing->live, commonest_first, placing->shapes);
    for (guint i = 0; i < placing->live->len; i++)
        placing->rank[g_array_index(placing->live, guint, i)] = i;
    placing->meet = g_malloc0(placing->live->len * placing->live->len + 1);
    g_autofree guint *grid = g_new0(guint, cards->columns * cards->rows);
    for (int i = 0; i < cards->columns * cards->rows; i++)
        grid[i] = keeper_of(placing, placing->shape_of[cards->grid[i]]);
    for (int i = 0; i < cards->columns * cards->rows; i++) {
        int column = i % cards->columns, row = i / cards->columns;
        for (int y = row; grid[i] && y <= MIN(row + CW_INTV_ROWS, cards->rows - 1); y++) {
            for (int x = MAX(column - reach, 0); x <= MIN(column + reach, cards->columns - 1);
                 x++) {
                guint other = grid[y * cards->columns + x];
                if (other)
                    *meeting(placing, grid[i], other) = *meeting(placing, other, grid[i]) = TRUE;
            }
        }
    }
}

/* Gives a shape that finds no place, or NO_SHAPE. Sharing starts only once every place is taken. */
static guint try_placing(const Placing *placing, guint first, guint end)
{
    guint holders[CW_INTV_CARDS][CW_INTV_TURNS] = {0};
    for (guint i = 0; i < placing->live->len; i++) {
        guint index = g_array_index(placing->live, guint, i);
        Shape *shape = &placing->shapes[index];
        shape->place = 0;
        for (guint turn = 0; shape->keeper == index && turn < CW_INTV_TURNS; turn++) {
            for (guint place = first; !shape->place && place < end; place++) {
                guint clear = 0;
                while (clear < turn && holders[place][clear] &&
                       !*meeting(placing, index, holders[place][clear]))
                    clear++;
                if (clear == turn && !holders[place][turn]) {
                    holders[place][turn] = index;
                    shape->place = place;
                    shape->turn = turn;
                }
            }
        }
        if (shape->keeper == index && !shape->place)
            return index;
    }
    return NO_SHAPE;
}

static void give_places(const Placing *placing)
{
    const CardMap *cards = placing->cards;
    guint worst = 0, most = 0;
    for (guint i = 0; i < cards->looks->len; i++) {
        Look *look = look_at(cards, i);
        guint keeper = keeper_of(placing, placing->shape_of[i]);
        if (look->animation != NOT_ANIMATED)
            continue;
        look->place = placing->shapes[keeper].place;
        look->turn = placing->shapes[keeper].turn;
        if (keeper == placing->shape_of[i])
            continue;
        look->card = card_with_pattern(cards->inks, look->square, placing->shapes[keeper].pattern);
        worst = distance(placing, placing->shape_of[i], keeper) > most ? i : worst;
        most = MAX(most, distance(placing, placing->shape_of[i], keeper));
    }
    int at = 0;
    while (cards->grid[at] != worst)
        at++;
    if (most)
        warn(cards->map->place,
             "%u of the %u patterns that '%s' has at half scale do not fit the Intellivision, and "
             "are "
             "replaced by others, the worst at %d, %d; draw simpler art in an .intv.png",
             placing->count - 1 - placing->kept, placing->count - 1, cards->map->name,
             at % cards->columns * BLOCK_SIDE, at / cards->columns * BLOCK_SIDE);
}

guint card_map_place(CardMap *cards, guint first, guint end, int screen_columns)
{
    g_autofree Shape *shapes = g_new0(Shape, cards->looks->len + 1);
    g_autofree guint *shape_of = g_new0(guint, cards->looks->len + 1);
    g_autofree guint *rank = g_new0(guint, cards->looks->len + 1);
    g_autoptr(GArray) live = g_array_new(FALSE, FALSE, sizeof(guint));
    Placing placing = {cards, shapes, .shape_of = shape_of, .live = live, .rank = rank};
    find_shapes(&placing);
    while (placing.kept > CW_INTV_TURNS * (end - first))
        drop_one(&placing, NO_SHAPE);
    find_meetings(&placing, screen_columns);
    for (guint crowded; (crowded = try_placing(&placing, first, end)) != NO_SHAPE;)
        drop_one(&placing, crowded);
    give_places(&placing);
    g_free(placing.meet);
    return MIN(first + placing.kept, end);
}
