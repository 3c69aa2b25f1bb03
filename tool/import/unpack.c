#include "tool/import/unpack.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

gssize unpack_zlib(const guint8 *packed, gsize size, void *buffer, gsize room)
{
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = packed, .avail_in = size, .next_out = buffer, .avail_out = room};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        return -1;
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END || (status == Z_BUF_ERROR && !stream.avail_out))
        return (gssize)stream.total_out;
    return -1;
}

gssize unpack_zstd(const guint8 *packed, gsize size, void *buffer, gsize room)
{
    gsize written = ZSTD_decompress(buffer, room, packed, size);
    if (ZSTD_getErrorCode(written) == ZSTD_error_dstSize_tooSmall)
        return (gssize)room;
    return ZSTD_isError(written) ? -1 : (gssize)written;
}
