/* Cuts an area's maps, stamps and glyphs into distinct patches and squares. */
#include "tool/convert/draft.h"

#include <math.h>

typedef struct {
    Draft *draft;
    GHashTable *patches, *squares;
    Image *scratch; /* 8 x 8 */
} Cutter;

double weight_of_uses(double uses)
{
    return pow(uses, 0.6);
}

static guint patch_hash(gconstpointer patch)
{
    return image_hash(((const Patch *)patch)->image);
}

static gboolean patch_equal(gconstpointer a, gconstpointer b)
{
    const Patch *x = a, *y = b;
    return image_equal(x->image, y->image) &&
           (!x->ticks ||
            memcmp(x->ticks->data, y->ticks->data, x->ticks->len * sizeof(guint)) == 0);
}

static guint square_hash(gconstpointer square)
{
    guint hash = 0;
    for (int i = 0; i < 4; i++)
        hash = hash * 65599 + ((const Square *)square)->patches[i];
    return hash;
}

static gboolean square_equal(gconstpointer a, gconstpointer b)
{
    const Square *x = a, *y = b;
    return memcmp(x->patches, y->patches, sizeof x->patches) == 0;
}

static void copy_patch(Colour *to, const Image *image, int x, int y)
{
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8; column++)
            *to++ = image_get(image, x + column, y + row) | 0xFF000000;
}

static int add_patch(Cutter *cutter, Image *image, const GArray *ticks)
{
    Patch *patch = g_hash_table_lookup(cutter->patches, &(Patch){.image = image, .ticks = ticks});
    if (!patch) {
        patch = g_new(Patch, 1);
        *patch = (Patch){.image = image_crop(image, 0, 0, 8, image->height),
                         .ticks = ticks,
                         .number = cutter->draft->patches->len};
        g_ptr_array_add(cutter->draft->patches, patch);
        g_hash_table_add(cutter->patches, patch);
    }
    patch->uses++;
    return patch->number;
}

static int add_still(Cutter *cutter, const Image *image, int x, int y)
{
    copy_patch(cutter->scratch->pixels, image, x, y);
    return add_patch(cutter, cutter->scratch, NULL);
}

static int add_from_map(Cutter *cutter, const Map *map, int x, int y)
{
    if (x >= map->picture->width || y >= map->picture->height)
        return NO_PATCH;
    guint index = map->cell_animations[y / map->cell_height * map->columns + x / map->cell_width];
    if (!index)
        return add_still(cutter, map->picture, x, y);

    const CellAnimation *animation = map->animations->pdata[index - 1];
    g_autoptr(Image) strip = image_new(8, 8 * animation->frames->len);
    gboolean moves = FALSE;
    for (guint frame = 0; frame < animation->frames->len; frame++) {
        Colour *pixels = strip->pixels + 64 * frame;
        copy_patch(pixels, animation->frames->pdata[frame], x % map->cell_width,
                   y % map->cell_height);
        moves |= memcmp(pixels, strip->pixels, 64 * sizeof(Colour)) != 0;
    }
    return moves ? add_patch(cutter, strip, animation->ticks) : add_still(cutter, strip, 0, 0);
}

static guint add_square(Cutter *cutter, const Square *wanted)
{
    Square *square = g_hash_table_lookup(cutter->squares, wanted);
    if (!square) {
        square = g_memdup2(wanted, sizeof *wanted);
        square->number = cutter->draft->squares->len;
        g_ptr_array_add(cutter->draft->squares, square);
        g_hash_table_add(cutter->squares, square);
    }
    square->uses++;
    return square->number;
}

static gboolean cut_map(Cutter *cutter, const Map *map, GError **error)
{
    int width = map->picture->width, height = map->picture->height;
    if (width % 8 || height % 8 || map->cell_width % 8 || map->cell_height % 8)
        return fail(error, map->place,
                    "this is %d x %d px in cells of %d x %d, and %s draws scenery in tiles of "
                    "8 x 8; make each size a multiple of 8",
                    width, height, map->cell_width, map->cell_height,
                    cutter->draft->rules->console);
    Layout layout = {(width + 15) / 16, (height + 15) / 16, NULL};
    layout.blocks = g_new(guint16, (gsize)layout.columns * layout.rows);
    g_array_append_val(cutter->draft->layouts, layout);
    for (int i = 0; i < layout.columns * layout.rows; i++) {
        Square square = {0};
        for (int quarter = 0; quarter < 4; quarter++)
            square.patches[quarter] =
                add_from_map(cutter, map, i % layout.columns * 16 + quarter % 2 * 8,
                             i / layout.columns * 16 + quarter / 2 * 8);
        layout.blocks[i] = add_square(cutter, &square);
        if (cutter->draft->squares->len > MOST_BLOCKS)
            return fail(error, map->place,
                        "there are more than %d different blocks of 16 x 16 px by %d, %d; draw the "
                        "map from tiles that repeat, or split it",
                        MOST_BLOCKS, i % layout.columns * 16, i / layout.columns * 16);
    }
    return TRUE;
}

static int cut_stamp(Cutter *cutter, const Image *stamp)
{
    if (!stamp)
        return NO_PATCH;
    Square square = {0};
    for (int quarter = 0; quarter < 4; quarter++)
        square.patches[quarter] = add_still(cutter, stamp, quarter % 2 * 8 % stamp->width,
                                            quarter / 2 * 8 % stamp->height);
    return add_square(cutter, &square);
}

gboolean draft_cut(Draft *draft, GError **error)
{
    g_autoptr(GHashTable) patches = g_hash_table_new(patch_hash, patch_equal);
    g_autoptr(GHashTable) squares = g_hash_table_new(square_hash, square_equal);
    g_autoptr(Image) scratch = image_new(8, 8);
    Cutter cutter = {draft, patches, squares, scratch};
    const Area *area = draft->area;
    for (guint i = 0; i < area->maps->len; i++)
        if (!cut_map(&cutter, draft->art->maps->pdata[g_array_index(area->maps, guint, i)], error))
            return FALSE;
    for (guint i = 0; i < area->stamps->len; i++) {
        int square = cut_stamp(&cutter, area->stamps->pdata[i]);
        g_array_append_val(draft->stamps, square);
    }
    for (int x = 0; draft->art->glyphs && x + 8 <= draft->art->glyphs->width; x += 8) {
        Patch *glyph = g_new(Patch, 1);
        *glyph = (Patch){.image = image_new(8, 8), .uses = 1};
        copy_patch(glyph->image->pixels, draft->art->glyphs, x, 0);
        g_ptr_array_add(draft->glyphs, glyph);
    }
    return TRUE;
}
