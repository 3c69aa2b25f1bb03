/* Tile layers' data: one piece that is the whole layer, or in an infinite map many chunks. */
#include "tool/import/limits.h"
#include "tool/import/tmx.h"

enum { CHUNK_SIDE = 16 };

typedef struct {
    const char *layer;
    Rectangle area; /* in cells */
    GArray *numbers;
    Place place;
} Piece;

typedef gboolean (*PieceTaker)(const Piece *piece, gpointer context, GError **error);

static GArray *read_numbers(const xmlNode *data, xmlNode *holder, guint count, GError **error)
{
    const char *encoding = xml_text(data, "encoding", "");
    if (*encoding) {
        g_autofree char *text = xml_content(holder);
        return tiled_decode(text, encoding, xml_text(data, "compression", ""), count,
                            xml_place(holder), error);
    }
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
    FOR_EACH_ELEMENT (child, holder) {
        guint32 number = xml_integer(child, "gid", 0, G_MAXUINT32, 0);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

typedef struct {
    PieceTaker take;
    gpointer context;
    gboolean is_infinite;
    gint64 cells; /* unpacked so far */
} Walk;

static gboolean read_piece(Walk *walk, Piece piece, const xmlNode *data, xmlNode *holder,
                           GError **error)
{
    gint64 count = (gint64)piece.area.width * piece.area.height;
    piece.place = xml_place(holder);
    walk->cells += count;
    if (walk->cells > MAX_LAYER_CELLS)
        return fail(error, piece.place, "the layers hold more than %d cells in all; merge some",
                    MAX_LAYER_CELLS);
    g_autoptr(GArray) numbers = piece.numbers = read_numbers(data, holder, count, error);
    if (!numbers || !xml_check(data, error))
        return FALSE;
    if (!numbers->len && walk->is_infinite)
        return TRUE;
    if (numbers->len < count)
        return fail(error, piece.place,
                    "the layer '%s' is cut off after %u of its %u cells; save the map again",
                    piece.layer, numbers->len, (guint)count);
    if (numbers->len > count)
        return fail(error, piece.place,
                    "the layer '%s' has more than its %u cells; save the map again", piece.layer,
                    (guint)count);
    return walk->take(&piece, walk->context, error);
}

static int read_length(const xmlNode *node, const char *name, gint64 fallback)
{
    return (int)xml_integer(node, name, 0, MAX_COORDINATE, fallback);
}

static gboolean walk_layer(Walk *walk, xmlNode *layer, GError **error)
{
    const xmlNode *map = xmlDocGetRootElement(layer->doc);
    Piece piece = {.layer = xml_text(layer, "name", "")};
    xmlNode *data = xml_child(layer, "data");
    walk->is_infinite = xml_flag(map, "infinite", FALSE);
    if (!data)
        return fail(error, xml_place(layer), "the layer '%s' has no data; save the map again",
                    piece.layer);
    if (!xml_child(data, "chunk")) {
        piece.area.width = read_length(layer, "width", read_length(map, "width", 0));
        piece.area.height = read_length(layer, "height", read_length(map, "height", 0));
        g_autofree char *text = xml_content(data);
        gboolean is_empty = !*g_strstrip(text) && !xmlFirstElementChild(data);
        return (is_empty && walk->is_infinite) || read_piece(walk, piece, data, data, error);
    }
    FOR_EACH_ELEMENT (chunk, data) {
        piece.area = (Rectangle){(int)xml_integer(chunk, "x", -MAX_COORDINATE, MAX_COORDINATE, 0),
                                 (int)xml_integer(chunk, "y", -MAX_COORDINATE, MAX_COORDINATE, 0),
                                 read_length(chunk, "width", XML_REQUIRED),
                                 read_length(chunk, "height", XML_REQUIRED)};
        if (!read_piece(walk, piece, data, chunk, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean widen_bounds(const Piece *piece, gpointer context, G_GNUC_UNUSED GError **error)
{
    Rectangle *bounds = context;
    for (int i = 0; i < (int)piece->numbers->len; i++) {
        Rectangle square = {(piece->area.x + i % piece->area.width) & -CHUNK_SIDE,
                            (piece->area.y + i / piece->area.width) & -CHUNK_SIDE, CHUNK_SIDE,
                            CHUNK_SIDE};
        if (tiled_is_tile(g_array_index(piece->numbers, guint32, i)))
            *bounds = bounds->width ? rectangle_around(*bounds, square) : square;
    }
    return TRUE;
}

static gboolean walk_group(Walk *walk, xmlNode *group, GError **error)
{
    FOR_EACH_ELEMENT (child, group)
        if ((xml_is(child, "layer") && !walk_layer(walk, child, error)) ||
            (xml_is(child, "group") && !walk_group(walk, child, error)))
            return FALSE;
    return TRUE;
}

gboolean tmx_find_bounds(xmlNode *map, Rectangle *bounds, GError **error)
{
    Rectangle found = {0};
    if (!walk_group(&(Walk){.take = widen_bounds, .context = &found}, map, error))
        return FALSE;
    if (found.width)
        *bounds = found;
    return TRUE;
}

typedef struct {
    TiledReader *reader;
    Layer *layer;
} Filling;

/* What lies off the map is left out, as Tiled leaves it out of an exported picture. */
static gboolean fill_cells(const Piece *piece, gpointer context, GError **error)
{
    const Filling *filling = context;
    const Document *document = filling->reader->document;
    int left = document->origin[0] / document->cell_width,
        top = document->origin[1] / document->cell_height;
    for (int i = 0; i < (int)piece->numbers->len; i++) {
        guint32 number = g_array_index(piece->numbers, guint32, i);
        int column = piece->area.x + i % piece->area.width,
            row = piece->area.y + i / piece->area.width;
        if (!tiled_is_tile(number) || column < left || column >= left + document->columns ||
            row < top || row >= top + document->rows)
            continue;
        SourceCell *cell = &filling->layer->cells[(row - top) * document->columns + column - left];
        if (!tiled_find(filling->reader->tilesets, number, cell)) {
            g_autofree char *user =
                g_strdup_printf("the layer '%s', at column %d, row %d,", piece->layer, column, row);
            return tiled_unknown_tile(number, user, piece->place, error);
        }
    }
    return TRUE;
}

gboolean tmx_read_cells(TiledReader *reader, Layer *layer, xmlNode *node, GError **error)
{
    layer->x += tmx_coordinate(node, "x") * reader->document->cell_width;
    layer->y += tmx_coordinate(node, "y") * reader->document->cell_height;
    Walk walk = {.take = fill_cells, .context = &(Filling){reader, layer}, .cells = reader->cells};
    gboolean read = walk_layer(&walk, node, error);
    reader->cells = walk.cells;
    return read;
}
