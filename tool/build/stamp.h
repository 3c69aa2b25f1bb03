/* Tells, from sizes and times alone, that a build would only repeat the last one.
 *
 * A stamp lists every file in the game's folder and in the tool's, the compilers, whatever else the
 * build read, and what it made. It also keeps what the build said. */
#pragma once

#include "tool/build/build.h"

typedef struct Stamp Stamp;

/* Looks at the files now, before any is read. `request` stands for the targets and options. */
Stamp *stamp_new(const char *game_folder, const char *request);
void stamp_free(Stamp *stamp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stamp, stamp_free)

/* If nothing has changed, prints the last build's warnings and report again. */
gboolean stamp_repeat(Stamp *stamp);

/* After these builds have succeeded. A stamp that cannot be written only costs time. */
void stamp_save(Stamp *stamp, const GPtrArray *builds, const char *report);
