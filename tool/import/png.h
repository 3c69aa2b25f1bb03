/* PNG files. */
#pragma once

#include "tool/model/image.h"
#include "tool/support/report.h"

gboolean is_png(GBytes *file);

/* Any colour type and depth, with the values as stored: gamma and colour profiles are ignored. */
Image *decode_png(GBytes *file, Place place, GError **error);
Image *read_png(const char *path, GError **error);

/* Writes all or nothing. */
gboolean write_png(const Image *image, const char *path, GError **error);
