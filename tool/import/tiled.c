#include "tool/import/tiled.h"

#include <gio/gio.h>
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

static GArray *decode_base64(const char *text, const char *compression, guint count, Place place,
                             GError **error)
{
    gboolean gzip = g_str_equal(compression, "gzip");
    if (*compression && !gzip && !g_str_equal(compression, "zlib"))
        return fail_null(error, place,
                         "'%s' compression cannot be read; in Tiled's map properties, "
                         "set the tile layer format to CSV or zlib",
                         compression);
    for (const char *next = text; *next; next++)
        if (!g_ascii_isalnum(*next) && !strchr("+/= \t\r\n", *next))
            return fail_null(error, place, "this layer's data is not base64; save the map again");

    gsize size;
    guchar *bytes = g_base64_decode(text, &size);
    g_autoptr(GInputStream) stream =
        g_memory_input_stream_new_from_data(bytes, (gssize)size, g_free);
    if (*compression) {
        g_autoptr(GInputStream) packed = stream;
        g_autoptr(GZlibDecompressor) inflater = g_zlib_decompressor_new(
            gzip ? G_ZLIB_COMPRESSOR_FORMAT_GZIP : G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
        stream = g_converter_input_stream_new(packed, G_CONVERTER(inflater));
    }
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_array_set_size(numbers, count + 1);
    if (!g_input_stream_read_all(stream, numbers->data, numbers->len * sizeof(guint32), &size, NULL,
                                 NULL) ||
        size % sizeof(guint32))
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

gboolean tiled_fill_layer(const Document *document, const GArray *tilesets, Layer *layer,
                          const GArray *numbers, Place place, GError **error)
{
    guint count = document->columns * document->rows;
    if (numbers->len < count)
        return fail(error, place,
                    "the layer '%s' is cut off after %u of its %u cells; save the map again",
                    layer->name, numbers->len, count);
    if (numbers->len > count)
        return fail(error, place,
                    "the layer '%s' has more than the map's %u cells; save the map again",
                    layer->name, count);
    for (guint i = 0; i < count; i++) {
        guint32 number = g_array_index(numbers, guint32, i);
        if (number & NUMBER_MASK && !tiled_find(tilesets, number, &layer->cells[i])) {
            g_autofree char *user =
                g_strdup_printf("the layer '%s', at column %u, row %u,", layer->name,
                                i % document->columns, i / document->columns);
            return tiled_unknown_tile(number, user, place, error);
        }
    }
    return TRUE;
}

void tiled_place_object(MapObject *object, TiledBox box)
{
    double sine = sin(box.degrees * G_PI / 180), cosine = cos(box.degrees * G_PI / 180);
    double to_centre_x = (0.5 - box.anchor_x) * box.width;
    double to_centre_y = (0.5 - box.anchor_y) * box.height;
    double width = fabs(box.width * cosine) + fabs(box.height * sine);
    double height = fabs(box.width * sine) + fabs(box.height * cosine);
    double left = box.x + to_centre_x * cosine - to_centre_y * sine - width / 2;
    double top = box.y + to_centre_x * sine + to_centre_y * cosine - height / 2;
    object->x = round_coordinate(left);
    object->y = round_coordinate(top);
    object->width = round_coordinate(left + width) - object->x;
    object->height = round_coordinate(top + height) - object->y;
}
