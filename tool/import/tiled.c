#include "tool/import/tiled.h"

#include "tool/import/unpack.h"

#include <math.h>

/* The top three bits of a tile number are its flips. The next only has meaning on hexagonal maps.
 */
enum { FLIPS_SHIFT = 29, NUMBER_MASK = (1 << 28) - 1 };

static void tileset_clear(gpointer data)
{
    g_clear_pointer(&((Tileset *)data)->tiles, g_hash_table_unref);
}

GArray *tilesets_new(void)
{
    GArray *tilesets = g_array_new(FALSE, TRUE, sizeof(Tileset));
    g_array_set_clear_func(tilesets, tileset_clear);
    return tilesets;
}

guint tileset_find(const Tileset *tileset, guint id)
{
    if (tileset->tiles)
        return GPOINTER_TO_UINT(g_hash_table_lookup(tileset->tiles, GUINT_TO_POINTER(id)));
    return id < tileset->tile_count ? tileset->first_tile + id + 1 : 0;
}

gboolean tiled_is_tile(guint32 number)
{
    return (number & NUMBER_MASK) != 0;
}

const Tileset *tiled_find(const GArray *tilesets, guint32 number, SourceCell *cell)
{
    for (guint i = tilesets->len; i--;) {
        const Tileset *tileset = &g_array_index(tilesets, Tileset, i);
        if ((number & NUMBER_MASK) < tileset->first_number)
            continue;
        cell->tile = tileset_find(tileset, (number & NUMBER_MASK) - tileset->first_number);
        cell->flips = number >> FLIPS_SHIFT;
        return cell->tile ? tileset : NULL;
    }
    return NULL;
}

gboolean tiled_unknown_tile(guint32 number, const char *user, Place place, GError **error)
{
    return fail(error, place,
                "%s uses tile number %u, which no tileset has; "
                "replace it, or restore the tileset's image if that has shrunk",
                user, number & NUMBER_MASK);
}

static GArray *decode_csv(const char *text, guint count, Place place, GError **error)
{
    static const char SPACE[] = " \t\r\n";
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
    const char *next = text + strspn(text, SPACE);
    while (*next && numbers->len <= count) {
        char *end;
        guint64 value = g_ascii_strtoull(next, &end, 10);
        end += strspn(end, SPACE);
        if (!g_ascii_isdigit(*next) || value > G_MAXUINT32 || (*end && *end != ',')) {
            for (const char *before = text; before < next; before++)
                place.line += *before == '\n';
            return fail_null(error, place,
                             "entry %u of this layer is not a tile number and a comma; correct it",
                             numbers->len + 1);
        }
        guint32 number = value;
        g_array_append_val(numbers, number);
        next = end + (*end == ',');
        next += strspn(next, SPACE);
    }
    return g_steal_pointer(&numbers);
}

GBytes *tiled_base64(const char *text)
{
    for (const char *next = text; *next; next++)
        if (!g_ascii_isalnum(*next) && !strchr("+/= \t\r\n", *next))
            return NULL;
    gsize size;
    guchar *bytes = g_base64_decode(text, &size);
    return g_bytes_new_take(bytes, size);
}

static gssize copy_plain(const guint8 *bytes, gsize size, void *buffer, gsize room)
{
    if (size)
        memcpy(buffer, bytes, MIN(size, room));
    return (gssize)MIN(size, room);
}

static GArray *decode_base64(const char *text, const char *compression, guint count, Place place,
                             GError **error)
{
    if (!g_strv_contains((const char *[]){"", "zlib", "gzip", "zstd", NULL}, compression))
        return fail_null(error, place,
                         "'%s' compression cannot be read; in Tiled's map properties, "
                         "set the tile layer format to CSV or zlib",
                         compression);
    g_autoptr(GBytes) packed = tiled_base64(text);
    if (!packed)
        return fail_null(error, place, "this layer's data is not base64; save the map again");

    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_array_set_size(numbers, count + 1);
    gssize size = (!*compression ? copy_plain
                   : g_str_equal(compression, "zstd")
                       ? unpack_zstd
                       : unpack_zlib)(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed),
                                      numbers->data, numbers->len * sizeof(guint32));
    if (size < 0 || size % sizeof(guint32))
        return fail_null(error, place,
                         "this layer's data is cut off or damaged; save the map again");
    g_array_set_size(numbers, size / sizeof(guint32));
    for (guint i = 0; i < numbers->len; i++)
        g_array_index(numbers, guint32, i) = GUINT32_FROM_LE(g_array_index(numbers, guint32, i));
    return g_steal_pointer(&numbers);
}

GArray *tiled_decode(const char *text, const char *encoding, const char *compression, guint count,
                     Place place, GError **error)
{
    if (g_str_equal(encoding, "csv"))
        return decode_csv(text, count, place, error);
    if (g_str_equal(encoding, "base64"))
        return decode_base64(text, compression, count, place, error);
    return fail_null(error, place, "the encoding '%s' cannot be read; use csv or base64", encoding);
}

Rectangle tiled_upright_box(TiledBox box)
{
    double sine = sin(box.degrees * G_PI / 180), cosine = cos(box.degrees * G_PI / 180);
    double to_centre_x = box.left + box.width / 2, to_centre_y = box.top + box.height / 2;
    double width = fabs(box.width * cosine) + fabs(box.height * sine);
    double height = fabs(box.width * sine) + fabs(box.height * cosine);
    double left = box.x + to_centre_x * cosine - to_centre_y * sine - width / 2;
    double top = box.y + to_centre_x * sine + to_centre_y * cosine - height / 2;
    int x = round_coordinate(left), y = round_coordinate(top);
    return (Rectangle){x, y, round_coordinate(left + width) - x,
                       round_coordinate(top + height) - y};
}
