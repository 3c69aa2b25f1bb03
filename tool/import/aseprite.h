/* Aseprite's files, .ase and .aseprite: every frame with its visible layers drawn together. */
#pragma once

#include "tool/import/reel.h"

gboolean is_aseprite(GBytes *file);
Reel *decode_aseprite(GBytes *file, guint most_frames, Place place, GError **error);
