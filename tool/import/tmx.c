/* Maps: the grid, the layers and the objects. */
#include "tool/import/tmx.h"

#include "tool/import/limits.h"

#include <math.h>

typedef struct {
    Document *document;
    GArray *tilesets;
} Reader;

static double read_coordinate(const xmlNode *node, const char *name)
{
    return xml_number(node, name, -MAX_COORDINATE, MAX_COORDINATE, 0);
}

static guint32 read_tile_number(const xmlNode *node)
{
    return xml_integer(node, "gid", 0, G_MAXUINT32, 0);
}

static GArray *read_numbers(xmlNode *data, guint count, GError **error)
{
    const char *encoding = xml_text(data, "encoding", "");
    if (*encoding) {
        g_autofree char *text = xml_content(data);
        return tiled_decode(text, encoding, xml_text(data, "compression", ""), count,
                            xml_place(data), error);
    }
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
    FOR_EACH_ELEMENT (child, data) {
        guint32 number = read_tile_number(child);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

static gboolean read_tile_layer(Reader *reader, Layer *layer, xmlNode *node, GError **error)
{
    const Document *document = reader->document;
    int columns = xml_integer(node, "width", 0, G_MAXINT, document->columns);
    int rows = xml_integer(node, "height", 0, G_MAXINT, document->rows);
    if (columns != document->columns || rows != document->rows)
        return fail(error, layer->place,
                    "the layer '%s' is %d x %d cells, and the map %d x %d; "
                    "resize the map in Tiled to make them agree",
                    layer->name, columns, rows, document->columns, document->rows);
    xmlNode *data = xml_child(node, "data");
    if (!data)
        return fail(error, layer->place, "the layer '%s' has no data; save the map again",
                    layer->name);
    layer->x += read_coordinate(node, "x") * document->cell_width;
    layer->y += read_coordinate(node, "y") * document->cell_height;
    g_autoptr(GArray) numbers = read_numbers(data, columns * rows, error);
    return numbers &&
           tiled_fill_layer(document, reader->tilesets, layer, numbers, xml_place(data), error);
}

static gboolean read_image_layer(Reader *reader, Layer *layer, xmlNode *node, GError **error)
{
    if (!xml_text(node, "offsetx", NULL)) { /* before Tiled 0.15 */
        layer->x += read_coordinate(node, "x");
        layer->y += read_coordinate(node, "y");
    }
    layer->repeat_x = xml_integer(node, "repeatx", 0, 1, 0);
    layer->repeat_y = xml_integer(node, "repeaty", 0, 1, 0);
    xmlNode *image = xml_child(node, "image");
    if (!image || (!*xml_text(image, "source", "") && !xml_child(image, "data")))
        return TRUE;
    layer->image = tmx_read_image(reader->document, image, error);
    return layer->image != NULL;
}

static void copy_property(gpointer name, gpointer value, gpointer properties)
{
    g_hash_table_insert(properties, g_strdup(name), g_strdup(value));
}

/* A tile object takes from its tile whatever it does not say itself. */
static gboolean inherit_tile(Reader *reader, guint32 number, MapObject *object, TiledBox *box,
                             const char **class, GError **error)
{
    SourceCell cell;
    const Tileset *tileset = tiled_find(reader->tilesets, number, &cell);
    if (!tileset)
        return tiled_unknown_tile(number, "this object", object->place, error);
    const SourceTile *tile = document_tile(reader->document, cell);
    box->width = box->width > 0 ? box->width : tile->width;
    box->height = box->height > 0 ? box->height : tile->height;
    box->anchor_x = tileset->anchor_x - (double)tile->offset_x / tile->width;
    box->anchor_y = tileset->anchor_y - (double)tile->offset_y / tile->height;
    *class = *class ? *class : tile->class;
    if (tile->properties)
        g_hash_table_foreach(tile->properties, copy_property, object->properties);
    return TRUE;
}

/* The name of an object's shape if it is not a box or a point. */
static const char *other_shape(xmlNode *node)
{
    FOR_EACH_ELEMENT (child, node)
        if (!xml_is(child, "properties") && !xml_is(child, "point"))
            return (const char *)child->name;
    return NULL;
}

static gboolean read_object(Reader *reader, const Layer *layer, xmlNode *node, GError **error)
{
    Document *document = reader->document;
    if (xml_text(node, "template", NULL))
        return fail(error, xml_place(node),
                    "object templates cannot be read; in Tiled, detach this object from '%s'",
                    xml_text(node, "template", NULL));
    MapObject *object = g_new(MapObject, 1);
    *object = (MapObject){
        .name = g_strdup(xml_text(node, "name", "")),
        .place = xml_place(node),
        .id = xml_integer(node, "id", 0, G_MAXINT, 0),
        .properties = properties_new(),
    };
    g_ptr_array_add(document->objects, object);

    TiledBox box = {
        .x = layer->x + read_coordinate(node, "x"),
        .y = layer->y + read_coordinate(node, "y"),
        .width = xml_number(node, "width", 0, MAX_COORDINATE, 0),
        .height = xml_number(node, "height", 0, MAX_COORDINATE, 0),
        .degrees = read_coordinate(node, "rotation"),
    };
    const char *class = tmx_read_class(document, node);
    guint32 number = read_tile_number(node);
    if (number && !inherit_tile(reader, number, object, &box, &class, error))
        return FALSE;
    object->class = g_strdup(class ? class : "");
    tmx_read_properties(document, node, object->properties);
    tiled_place_object(object, box);

    const char *shape = other_shape(node);
    if (g_str_equal(object->class, "solid") && (shape || fmod(box.degrees, 90) != 0))
        return fail(error, object->place,
                    "a solid object must be an upright rectangle, and this one is %s%s; "
                    "draw it with rectangles or solid tiles",
                    shape ? "of the shape " : "rotated", shape ? shape : "");
    return TRUE;
}

static gboolean read_object_layer(Reader *reader, Layer *layer, xmlNode *node, GError **error)
{
    FOR_EACH_ELEMENT (child, node)
        if (xml_is(child, "object") && !read_object(reader, layer, child, error))
            return FALSE;
    return TRUE;
}

static gboolean read_layers(Reader *reader, Layer *group, xmlNode *parent, GError **error);

/* By LayerKind. */
static const struct {
    const char *element;
    gboolean (*read)(Reader *reader, Layer *layer, xmlNode *node, GError **error);
} LAYER_KINDS[] = {
    [LAYER_TILES] = {"layer", read_tile_layer},
    [LAYER_IMAGE] = {"imagelayer", read_image_layer},
    [LAYER_OBJECTS] = {"objectgroup", read_object_layer},
    [LAYER_GROUP] = {"group", read_layers},
};

static gboolean read_layer(Reader *reader, const Layer *group, xmlNode *node, GError **error)
{
    static const char *const BLEND_MODES[] = {"normal", NULL};
    LayerKind kind = 0;
    while (!xml_is(node, LAYER_KINDS[kind].element))
        if (++kind == G_N_ELEMENTS(LAYER_KINDS))
            return fail(error, xml_place(node), "a <%s> cannot be read here; remove it",
                        node->name);
    Layer *layer = document_add_layer(reader->document, kind, xml_text(node, "name", ""), group,
                                      xml_place(node), error);
    if (!layer)
        return FALSE;
    layer->hidden = !xml_integer(node, "visible", 0, 1, 1);
    layer->x += read_coordinate(node, "offsetx");
    layer->y += read_coordinate(node, "offsety");
    layer->opacity *= xml_number(node, "opacity", 0, 1, 1);
    layer->tint = multiply_colours(layer->tint, xml_colour(node, "tintcolor", 0xFFFFFFFF));
    layer->parallax |= xml_number(node, "parallaxx", -MAX_COORDINATE, MAX_COORDINATE, 1) != 1 ||
                       xml_number(node, "parallaxy", -MAX_COORDINATE, MAX_COORDINATE, 1) != 1;
    xml_choice(node, "mode", BLEND_MODES);
    return LAYER_KINDS[kind].read(reader, layer, node, error);
}

static gboolean read_layers(Reader *reader, Layer *group, xmlNode *parent, GError **error)
{
    static const char *const NOT_LAYERS[] = {"tileset", "properties", "editorsettings", NULL};
    FOR_EACH_ELEMENT (child, parent)
        if (!g_strv_contains(NOT_LAYERS, (const char *)child->name) &&
            !read_layer(reader, group, child, error))
            return FALSE;
    return TRUE;
}

static gboolean read_grid(Document *document, const xmlNode *map, GError **error)
{
    static const char *const ORDERS[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    const char *orientation = xml_text(map, "orientation", "orthogonal");
    if (!g_str_equal(orientation, "orthogonal"))
        return fail(error, xml_place(map),
                    "this map is %s, and the consoles draw square grids; make an orthogonal map",
                    orientation);
    if (xml_integer(map, "infinite", 0, 1, 0))
        return fail(error, xml_place(map),
                    "infinite maps cannot be read; in Tiled's map properties, turn off 'Infinite'");
    int order = xml_choice(map, "renderorder", ORDERS);
    document->upward = order & 1;
    document->leftward = order >> 1;
    document->background = xml_colour(map, "backgroundcolor", 0) | 0xFF000000;

    int columns = xml_integer(map, "width", 1, G_MAXINT, XML_REQUIRED);
    int rows = xml_integer(map, "height", 1, G_MAXINT, XML_REQUIRED);
    int cell_width = xml_integer(map, "tilewidth", 1, MAX_PICTURE_SIDE, XML_REQUIRED);
    int cell_height = xml_integer(map, "tileheight", 1, MAX_PICTURE_SIDE, XML_REQUIRED);
    return xml_check(map, error) && document_set_grid(document, columns, rows, cell_width,
                                                      cell_height, xml_place(map), error);
}

gboolean read_tmx(Document *document, GError **error)
{
    note_file_read(document->options, document->place.file);
    g_autoptr(Xml) file = xml_read(document->place.file, "map", error);
    if (!file || !read_grid(document, file->root, error))
        return FALSE;
    g_autoptr(GArray) tilesets = tilesets_new();
    FOR_EACH_ELEMENT (child, file->root)
        if (xml_is(child, "tileset") && !tmx_read_tileset(document, tilesets, child, error))
            return FALSE;
    tmx_read_properties(document, file->root, document->properties);
    Reader reader = {document, tilesets};
    return read_layers(&reader, NULL, file->root, error) && xml_check(file->root, error);
}
