/* Copies a map with everything that it refers to, so that the copy needs nothing else.
 *
 * The map keeps its name. Its tilesets and images go into one folder beside it, renamed where they
 * would clash on any file system, and the references are rewritten to match.
 */
#pragma once

#include "tool/support/report.h"

typedef struct {
    const char *folder;          /* for the map */
    const char *const *variants; /* as in ImportOptions, NULL-terminated: copied with each image */
    GHashTable *copies;          /* the name given to each original */
    GHashTable *taken;           /* those names and their variants', by matching_form */
} Copier;

gboolean copy_map(const char *path, const char *folder, const char *const *variants,
                  GError **error);

gboolean copy_file(const char *from, const char *to, GError **error);

/* For each format's own copier. */

#define COPIED_ART_FOLDER "tilesets"

/* The name in COPIED_ART_FOLDER for a file. `is_new` says that it is yet to be written. */
const char *copier_name(Copier *copier, const char *path, gboolean is_image, gboolean *is_new);

/* Copies an image and its variants. `copy` is a path from the map's folder. */
gboolean copy_image(Copier *copier, const char *path, const char *copy, GError **error);
