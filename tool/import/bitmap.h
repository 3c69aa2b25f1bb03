/* BMP and JPEG files. */
#pragma once

#include "tool/model/image.h"
#include "tool/support/report.h"

/* Bytes of any other format are an error that lists those that are read. */
Image *decode_bitmap(GBytes *file, Place place, GError **error);
