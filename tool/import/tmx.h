/* Tiled's maps, tilesets and templates. Those saved as JSON come here in the shape of the XML. */
#pragma once

#include "tool/import/tiled.h"
#include "tool/import/xml.h"

gboolean read_tiled_map(Document *document, GError **error);

/* Between the tmx files. */

typedef struct {
    Document *document;
    GArray *tilesets;      /* the map's */
    GHashTable *set_files; /* of Tileset, by path: each is read once */
    GHashTable *templates; /* by path */
    gint64 cells;          /* unpacked so far */
} TiledReader;

/* `root` is "map", "tileset" or "template". */
Xml *tmx_read_file(const Document *document, const char *path, const char *root, GError **error);

double tmx_coordinate(const xmlNode *node, const char *name);

/* Adds an element's <tileset>s, whether embedded or references, to the document, and lists them. */
GArray *tmx_read_tilesets(TiledReader *reader, xmlNode *parent, GError **error);
GHashTable *tmx_set_files_new(void);

/* The picture that an <image> names or holds, less its colour key. */
const Image *tmx_read_image(Document *document, xmlNode *node, GError **error);

/* Adds an element's <properties>. A member of a class is named "property.member", and an item of a
 * list "property.0". */
void tmx_read_properties(Document *document, xmlNode *owner, GHashTable *properties);

/* An element's class in lower case, or NULL. Tiled 1.9 wrote `class`, and other versions `type`. */
const char *tmx_read_class(Document *document, const xmlNode *node);

/* tmx_cells.c */
/* An infinite map's grid: as in Tiled, the squares of 16 x 16 cells that hold anything. */
gboolean tmx_find_bounds(xmlNode *map, Rectangle *bounds, GError **error);
gboolean tmx_read_cells(TiledReader *reader, Layer *layer, xmlNode *node, GError **error);

/* tmx_objects.c */
gboolean tmx_read_objects(TiledReader *reader, Layer *layer, xmlNode *node, GError **error);
gboolean tmx_read_shapes(Document *document, SourceTile *tile, xmlNode *group, GError **error);
GHashTable *tmx_templates_new(void);
