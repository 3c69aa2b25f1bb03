/* A loaded libretro core with a build in it, run a frame at a time. It knows nothing of ticks.
 *
 * A thread has at most one open, and opening a core that another thread has waits for it.
 */
#pragma once

#include "tool/machine/libretro.h"

typedef struct Core Core;

/* The path of an emulator's core, or an error that names its package. */
char *core_path(const CoreDescription *description, GError **error);

/* Powers on a fresh copy. `dirt` is as in Run. `save` may be NULL or empty. */
Core *core_open(const CoreDescription *description, const Build *build, guint dirt,
                const GByteArray *save, GError **error);
void core_close(Core *core);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Core, core_close)

/* Presses the reset button. Pointers into the core's memory do not outlast this. */
gboolean core_reset(Core *core, GError **error);

/* Gives NULL, or what went wrong as guarded_call does. Unwatched frames run faster, and leave the
 * picture as it was. */
char *core_run_frame(Core *core, Buttons buttons, gboolean watched);
const Image *core_picture(const Core *core);
/* What the last frame played. */
Sound core_sound(const Core *core);

const Memory *core_memory(const Core *core);
/* Replaces the contents of `save` with the battery RAM, which may be empty. */
void core_read_save(const Core *core, GByteArray *save);
