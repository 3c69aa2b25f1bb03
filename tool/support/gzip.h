/* The gzip format, which browsers read and write. */
#pragma once

#include <glib.h>

GBytes *gzip_pack(gconstpointer bytes, gsize size);
/* NULL if the bytes are not gzip. */
GBytes *gzip_unpack(gconstpointer bytes, gsize size);
