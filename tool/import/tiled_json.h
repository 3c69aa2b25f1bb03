/* Tiled's JSON maps, tilesets and templates say the same as its XML ones, in another shape. They
 * are given the XML's shape, line numbers included, so that one reader serves both. */
#pragma once

#include "tool/import/json.h"
#include "tool/import/xml.h"

/* `root` is "map", "tileset" or "template". */
Xml *tiled_from_json(Json *json, const char *root, GError **error);
