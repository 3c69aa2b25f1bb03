/* LDtk's projects (.ldtk) and separate level files (.ldtkl). Each level is a map. */
#pragma once

#include "tool/import/document.h"

/* Each adds MapSource: the levels of a project, or the one that a level file holds. */
gboolean list_ldtk_levels(Json *project, GPtrArray *sources, GError **error);
gboolean list_ldtk_level_file(Json *file, GPtrArray *sources, const ImportOptions *options,
                              GError **error);

gboolean read_ldtk_level(Document *document, Json *project, json_t *level, GError **error);

/* Between ldtk.c and ldtk_layers.c. */

typedef struct {
    Document *document;
    Json *project;
    Json *file; /* that holds the level: the project, or its own */
    gint64 painted;
} LdtkReader;

/* The entry of the project's "defs" of one sort, such as "layers", whose uid is the member `key`.
 */
json_t *ldtk_definition(const LdtkReader *reader, const char *sort, const json_t *user,
                        const char *key);

/* The image whose path is a member of an object of the project or of the level. */
const Image *ldtk_image(LdtkReader *reader, Json *file, const json_t *object, const char *key,
                        GError **error);

/* Draws a layer of tiles or integers, and gives its cells their classes. */
gboolean read_ldtk_grid(LdtkReader *reader, Layer *layer, json_t *instance, GError **error);
