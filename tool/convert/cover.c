#include "tool/convert/cover.h"

enum { HEIGHT = 16, LARGEST = 64 };

typedef struct {
    int x, y;
} Point;

/* A sketch's filled pixels as bits, perhaps with x and y exchanged, and the size of a piece. */
typedef struct {
    guint64 lines[LARGEST];
    int along, across;
} Mask;

static guint pattern_hash(gconstpointer pattern)
{
    guint hash = 0;
    for (gsize i = 0; i < sizeof(Pattern); i++)
        hash = hash * 33 + ((const Pattern *)pattern)->pixels[i];
    return hash;
}

static gboolean pattern_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Pattern)) == 0;
}

GHashTable *pattern_set_new(void)
{
    return g_hash_table_new_full(pattern_hash, pattern_equal, g_free, NULL);
}

Pattern pattern_mirror(const Pattern *pattern, int width)
{
    Pattern mirror = {0};
    for (int i = 0; i < width * HEIGHT; i++)
        mirror.pixels[i] = pattern->pixels[i - i % width + width - 1 - i % width];
    return mirror;
}

guint cutting_inks(const Cutting *cutting)
{
    gboolean seen[256] = {TRUE};
    guint count = 0;
    for (gsize i = 0; i < sizeof(Pattern); i++) {
        count += !seen[cutting->inks.pixels[i]];
        seen[cutting->inks.pixels[i]] = TRUE;
    }
    return count;
}

/* Covers the lines from `first` to before `end` with one row of pieces, and counts them. */
static int cover_band(const Mask *mask, int first, int end, GArray *points)
{
    guint64 filled = 0;
    int count = 0;
    for (int line = first; line < end; line++)
        filled |= mask->lines[line];
    for (; filled; count++) {
        Point point = {__builtin_ctzll(filled), first};
        filled &= ~(((1ULL << mask->along) - 1) << point.x);
        if (points)
            g_array_append_val(points, point);
    }
    return count;
}

/* Splits the mask into the bands that take the fewest pieces. */
static void cover_in_bands(const Mask *mask, GArray *points)
{
    int fewest[LARGEST + 1] = {0}, ends[LARGEST];
    for (int first = LARGEST - 1; first >= 0; first--) {
        ends[first] = first + 1;
        fewest[first] = mask->lines[first] ? G_MAXINT : fewest[first + 1];
        for (int end = MIN(LARGEST, first + mask->across); mask->lines[first] && end > first;
             end--) {
            int count = cover_band(mask, first, end, NULL) + fewest[end];
            if (count < fewest[first]) {
                fewest[first] = count;
                ends[first] = end;
            }
        }
    }
    for (int first = 0; first < LARGEST; first = ends[first])
        cover_band(mask, first, ends[first], points);
}

static gboolean is_filled(const Sketch *sketch, int x, int y)
{
    return x >= 0 && y >= 0 && x < sketch->width && y < sketch->height &&
           sketch->pixels[y * sketch->width + x] != NO_INK;
}

static void add_cutting(GArray *cuttings, const Sketch *sketch, int width, Point at)
{
    Cutting cutting = {.x = at.x, .y = at.y};
    for (int i = 0; i < width * HEIGHT; i++) {
        int x = at.x + i % width, y = at.y + i / width;
        if (is_filled(sketch, x, y))
            cutting.inks.pixels[i] = 1 + sketch->pixels[y * sketch->width + x];
    }
    if (cutting_inks(&cutting))
        g_array_append_val(cuttings, cutting);
}

static GArray *cut_grid(const Sketch *sketch, int width, int left, int top)
{
    GArray *cuttings = g_array_new(FALSE, FALSE, sizeof(Cutting));
    for (int y = top; y < sketch->height; y += HEIGHT)
        for (int x = left; x < sketch->width; x += width)
            add_cutting(cuttings, sketch, width, (Point){x, y});
    return cuttings;
}

static GArray *cut_bands(const Sketch *sketch, int width, gboolean upright, gboolean from_right)
{
    Mask mask = {.along = upright ? HEIGHT : width, .across = upright ? width : HEIGHT};
    for (int y = 0; y < LARGEST; y++)
        for (int x = 0; x < LARGEST; x++)
            if (is_filled(sketch, from_right ? sketch->width - 1 - x : x, y))
                mask.lines[upright ? x : y] |= 1ULL << (upright ? y : x);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Point));
    cover_in_bands(&mask, points);
    GArray *cuttings = g_array_new(FALSE, FALSE, sizeof(Cutting));
    for (guint i = 0; i < points->len; i++) {
        Point at = g_array_index(points, Point, i);
        at = upright ? (Point){at.y, at.x} : at;
        at.x = from_right ? sketch->width - width - at.x : at.x;
        add_cutting(cuttings, sketch, width, at);
    }
    return cuttings;
}

static gboolean is_known(GHashTable *known, const Pattern *pattern, const ArtRules *rules)
{
    Pattern mirror = pattern_mirror(pattern, rules->piece_width);
    return g_hash_table_contains(known, pattern) ||
           (rules->mirrors && g_hash_table_contains(known, &mirror));
}

/* Lower is better: keeping every colour, then few pieces, then few new patterns. */
static guint rank(const GArray *cuttings, const ArtRules *rules, GHashTable *known)
{
    g_autoptr(GHashTable) own = pattern_set_new();
    gboolean loses = FALSE;
    for (guint i = 0; i < cuttings->len; i++) {
        const Cutting *cutting = &g_array_index(cuttings, Cutting, i);
        loses |= cutting_inks(cutting) >= PALETTE_SIZE;
        if (!is_known(known, &cutting->inks, rules) && !is_known(own, &cutting->inks, rules))
            g_hash_table_add(own, g_memdup2(&cutting->inks, sizeof(Pattern)));
    }
    return loses << 16 | cuttings->len << 8 | g_hash_table_size(own);
}

static gboolean is_side_by_side(const GArray *cuttings, int width)
{
    const Cutting *all = (Cutting *)cuttings->data;
    return cuttings->len < 2 || (cuttings->len == 2 && width == 8 && all[0].y == all[1].y &&
                                 all[0].x + width == all[1].x);
}

GArray *cover_sketch(const Sketch *sketch, const ArtRules *rules, GHashTable *known)
{
    int width = rules->piece_width, left = sketch->width, right = 0, top = sketch->height,
        bottom = 0;
    for (int y = 0; y < sketch->height; y++)
        for (int x = 0; x < sketch->width; x++)
            if (is_filled(sketch, x, y)) {
                left = MIN(left, x);
                right = MAX(right, x + 1);
                top = MIN(top, y);
                bottom = y + 1;
            }
    gboolean small = right - left <= 16 && bottom - top <= HEIGHT;
    int slack = (width - MAX(0, right - left) % width) % width;

    /* Each way has its mirror image among them, so that a mirrored pose needs no new patterns. */
    g_autoptr(GPtrArray) ways = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_add(ways, cut_grid(sketch, width, 0, 0));
    g_ptr_array_add(ways, cut_grid(sketch, width, sketch->width % width - width, 0));
    for (int shift = 0; shift <= slack; shift++)
        g_ptr_array_add(ways, cut_grid(sketch, width, left - shift, top));
    for (int way = 0; way < 4; way++)
        g_ptr_array_add(ways, cut_bands(sketch, width, way / 2, way % 2));

    guint best = 0, least = G_MAXUINT;
    for (guint i = 0; i < ways->len; i++) {
        guint score = rank(ways->pdata[i], rules, known);
        if (score < least && (!small || is_side_by_side(ways->pdata[i], width))) {
            least = score;
            best = i;
        }
    }
    GArray *cuttings = g_ptr_array_steal_index(ways, best);
    for (guint i = 0; i < cuttings->len; i++)
        g_hash_table_add(known,
                         g_memdup2(&g_array_index(cuttings, Cutting, i).inks, sizeof(Pattern)));
    return cuttings;
}
