/* Turns a document into a map: chooses the layers, draws them, and gives each cell its class and
 * animation. The document's objects move to the map. */
#pragma once

#include "tool/import/document.h"

Map *compose_map(Document *document, GError **error);
