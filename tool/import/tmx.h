/* Tiled's XML formats: .tmx maps and .tsx tilesets. */
#pragma once

#include "tool/import/copy.h"
#include "tool/import/tiled.h"
#include "tool/import/xml.h"

gboolean read_tmx(Document *document, GError **error);
gboolean copy_tmx(Copier *copier, const char *path, const char *copy, GError **error);

/* Adds a map's <tileset>, whether embedded or a reference, to the document and to `tilesets`. */
gboolean tmx_read_tileset(Document *document, GArray *tilesets, xmlNode *node, GError **error);

/* The picture that an <image> names, less its colour key. */
const Image *tmx_read_image(Document *document, xmlNode *node, GError **error);

/* Adds an element's <properties>. A member of a class is named "property.member". */
void tmx_read_properties(Document *document, xmlNode *owner, GHashTable *properties);

/* An element's class in lower case, or NULL. Tiled 1.9 wrote `class`, and other versions `type`. */
const char *tmx_read_class(Document *document, const xmlNode *node);
