/* PNG files. */
#pragma once

#include "tool/model/image.h"
#include "tool/support/report.h"

/* Any colour type and depth, with the values as stored: gamma and colour profiles are ignored. */
Image *read_png(const char *path, GError **error);

/* Writes all or nothing. */
gboolean write_png(const Image *image, const char *path, GError **error);
