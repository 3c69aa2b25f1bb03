/* Tilesets, and the elements that they share with maps. */
#include "tool/import/limits.h"
#include "tool/import/tmx.h"

const Image *tmx_read_image(Document *document, xmlNode *node, GError **error)
{
    const char *source = xml_text(node, "source", "");
    Colour key = xml_colour(node, "trans", 0);
    if (!xml_check(node, error))
        return NULL;
    if (!*source)
        return fail_null(error, xml_place(node),
                         "this image names no file; save it as a PNG and refer to that");
    g_autofree char *path = find_reference(source, "image", xml_place(node), error);
    return path ? document_image(document, path, key, error) : NULL;
}

static void read_members(Document *document, xmlNode *owner, const char *prefix,
                         GHashTable *properties)
{
    FOR_EACH_ELEMENT (property, xml_child(owner, "properties")) {
        const char *value = xml_text(property, "value", NULL);
        g_autofree char *name =
            g_strconcat(prefix, document_name(document, xml_text(property, "name", "")), NULL);
        if (xml_child(property, "properties")) {
            g_autofree char *inner = g_strconcat(name, ".", NULL);
            read_members(document, property, inner, properties);
        } else {
            g_hash_table_insert(properties, g_steal_pointer(&name),
                                value ? g_strdup(value) : xml_content(property));
        }
    }
}

void tmx_read_properties(Document *document, xmlNode *owner, GHashTable *properties)
{
    read_members(document, owner, "", properties);
}

const char *tmx_read_class(Document *document, const xmlNode *node)
{
    const char *class = document_name(document, xml_text(node, "class", ""));
    if (!*class)
        class = document_name(document, xml_text(node, "type", ""));
    return *class ? class : NULL;
}

/* The image decides how many tiles there are, as it does in Tiled: the counts and sizes in the file
 * go stale when the image is edited. */
static gboolean cut_sheet(Document *document, xmlNode *node, SourceTile tile, GError **error)
{
    tile.width = xml_integer(node, "tilewidth", 1, MAX_PICTURE_SIDE, XML_REQUIRED);
    tile.height = xml_integer(node, "tileheight", 1, MAX_PICTURE_SIDE, XML_REQUIRED);
    int margin = xml_integer(node, "margin", 0, MAX_PICTURE_SIDE, 0);
    int spacing = xml_integer(node, "spacing", 0, MAX_PICTURE_SIDE, 0);
    tile.image = tmx_read_image(document, xml_child(node, "image"), error);
    if (!tile.image)
        return FALSE;

    int columns = MAX(0, tile.image->width - margin + spacing) / (tile.width + spacing);
    int rows = MAX(0, tile.image->height - margin + spacing) / (tile.height + spacing);
    if (document->tiles->len + columns * rows > MAX_TILES)
        return fail(error, tile.place,
                    "the map's tilesets hold more than %d tiles; check this one's tile size",
                    MAX_TILES);
    for (int i = 0; i < columns * rows; i++) {
        tile.x = margin + i % columns * (tile.width + spacing);
        tile.y = margin + i / columns * (tile.height + spacing);
        g_array_append_val(document->tiles, tile);
    }
    return TRUE;
}

static guint read_id(const xmlNode *node, const char *name)
{
    return xml_integer(node, name, 0, G_MAXINT, XML_REQUIRED);
}

static gboolean collect_images(Document *document, Tileset *tileset, xmlNode *node, SourceTile tile,
                               GError **error)
{
    tileset->tiles = g_hash_table_new(NULL, NULL);
    FOR_EACH_ELEMENT (child, node) {
        if (!xml_is(child, "tile") || !xml_child(child, "image"))
            continue;
        tile.image = tmx_read_image(document, xml_child(child, "image"), error);
        if (!tile.image)
            return FALSE;
        tile.x = xml_integer(child, "x", 0, tile.image->width - 1, 0);
        tile.y = xml_integer(child, "y", 0, tile.image->height - 1, 0);
        int width = tile.image->width - tile.x, height = tile.image->height - tile.y;
        tile.width = xml_integer(child, "width", 1, width, width);
        tile.height = xml_integer(child, "height", 1, height, height);
        g_array_append_val(document->tiles, tile);
        g_hash_table_insert(tileset->tiles, GUINT_TO_POINTER(read_id(child, "id")),
                            GUINT_TO_POINTER(document->tiles->len));
    }
    return TRUE;
}

static gboolean read_animation(const Tileset *tileset, xmlNode *node, SourceTile *tile,
                               GError **error)
{
    if (xmlChildElementCount(node) > MAX_ANIMATION_FRAMES)
        return fail(error, xml_place(node), "this animation has more than %d frames; shorten it",
                    MAX_ANIMATION_FRAMES);
    FOR_EACH_ELEMENT (child, node) {
        guint id = read_id(child, "tileid"), found = tileset_find(tileset, id);
        if (!found)
            return fail(error, xml_place(child),
                        "this animation shows tile %u, which its tileset does not have; "
                        "remove the frame",
                        id);
        tile_add_frame(tile, found - 1,
                       xml_integer(child, "duration", 0, MAX_FRAME_MILLISECONDS, XML_REQUIRED));
    }
    return TRUE;
}

static gboolean describe_tile(Document *document, const Tileset *tileset, xmlNode *node,
                              GError **error)
{
    guint found = tileset_find(tileset, read_id(node, "id"));
    if (!found)
        return TRUE; /* left from a larger image; placing it is the error */
    SourceTile *tile = &g_array_index(document->tiles, SourceTile, found - 1);
    tile->place = xml_place(node);
    tile->class = tmx_read_class(document, node);
    tile->has_shapes = xmlFirstElementChild(xml_child(node, "objectgroup")) != NULL;
    if (!tile->properties)
        tile->properties = properties_new();
    tmx_read_properties(document, node, tile->properties);
    return read_animation(tileset, xml_child(node, "animation"), tile, error);
}

static void read_alignment(Tileset *tileset, const xmlNode *node)
{
    static const char *const ALIGNMENTS[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    enum { BOTTOM_LEFT = 7 };
    int choice = xml_choice(node, "objectalignment", ALIGNMENTS);
    div_t spot = div((choice ? choice : BOTTOM_LEFT) - 1, 3);
    tileset->anchor_x = spot.rem / 2.0;
    tileset->anchor_y = spot.quot / 2.0;
}

static gboolean read_tiles(Document *document, Tileset *tileset, xmlNode *node, GError **error)
{
    SourceTile common = {.place = xml_place(node)};
    const xmlNode *offset = xml_child(node, "tileoffset");
    if (offset) {
        common.offset_x = xml_integer(offset, "x", -MAX_PICTURE_SIDE, MAX_PICTURE_SIDE, 0);
        common.offset_y = xml_integer(offset, "y", -MAX_PICTURE_SIDE, MAX_PICTURE_SIDE, 0);
    }
    read_alignment(tileset, node);
    if (!g_str_equal(xml_text(node, "tilerendersize", "tile"), "tile"))
        return fail(error, common.place,
                    "tiles cannot be stretched to the grid; set the tileset's tile render size "
                    "to 'Tile Size'");

    tileset->first_tile = document->tiles->len;
    if (!(xml_child(node, "image") ? cut_sheet(document, node, common, error)
                                   : collect_images(document, tileset, node, common, error)))
        return FALSE;
    tileset->tile_count = document->tiles->len - tileset->first_tile;
    FOR_EACH_ELEMENT (child, node)
        if (xml_is(child, "tile") && !describe_tile(document, tileset, child, error))
            return FALSE;
    return xml_check(node, error);
}

gboolean tmx_read_tileset(Document *document, GArray *tilesets, xmlNode *node, GError **error)
{
    guint first_number = xml_integer(node, "firstgid", 1, G_MAXINT, XML_REQUIRED);
    if (!xml_check(node, error))
        return FALSE;
    guint position = tilesets->len;
    while (position && g_array_index(tilesets, Tileset, position - 1).first_number > first_number)
        position--;
    g_array_insert_vals(tilesets, position, &(Tileset){.first_number = first_number}, 1);
    Tileset *tileset = &g_array_index(tilesets, Tileset, position);

    const char *source = xml_text(node, "source", NULL);
    if (!source)
        return read_tiles(document, tileset, node, error);
    g_autofree char *path = find_reference(source, "tileset", xml_place(node), error);
    if (!path)
        return FALSE;
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".json") || g_str_has_suffix(lower, ".tsj"))
        return fail(error, xml_place(node), "the tileset '%s' is JSON; save it as .tsx", source);
    note_file_read(document->options, path);
    g_autoptr(Xml) file = xml_read(path, "tileset", error);
    return file && read_tiles(document, tileset, file->root, error);
}
