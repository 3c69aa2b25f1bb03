/* Copies a file of maps with everything that it refers to, so that the copy needs nothing else.
 *
 * Maps keep their names. Tilesets, templates and images go into one folder beside them, renamed
 * where they would clash on any file system, and the references are rewritten to match.
 */
#pragma once

#include "tool/support/report.h"

/* `variants` are as in ImportOptions, NULL-terminated, and are copied with each image. */
gboolean copy_map(const char *path, const char *folder, const char *const *variants,
                  GError **error);

gboolean copy_file(const char *from, const char *to, GError **error);
