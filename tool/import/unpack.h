/* Compressed data, unpacked into a buffer whose size the caller has already checked. */
#pragma once

#include <glib.h>

/* Each gives the number of bytes written, which is `room` if there may be more, or -1 if the data
 * is damaged or cut off. */
gssize unpack_zlib(const guint8 *packed, gsize size, void *buffer, gsize room); /* or gzip */
gssize unpack_zstd(const guint8 *packed, gsize size, void *buffer, gsize room);
