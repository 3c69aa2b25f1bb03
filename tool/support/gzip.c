#include "tool/support/gzip.h"

#include <gio/gio.h>

static GBytes *converted(gpointer converter, gconstpointer bytes, gsize size)
{
    g_autoptr(GOutputStream) result = g_memory_output_stream_new_resizable();
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(result, converter);
    if (!g_output_stream_write_all(stream, bytes, size, NULL, NULL, NULL) ||
        !g_output_stream_close(stream, NULL, NULL))
        return NULL;
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(result));
}

GBytes *gzip_pack(gconstpointer bytes, gsize size)
{
    g_autoptr(GZlibCompressor) packer = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    return converted(packer, bytes, size);
}

GBytes *gzip_unpack(gconstpointer bytes, gsize size)
{
    g_autoptr(GZlibDecompressor) unpacker = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    return converted(unpacker, bytes, size);
}
