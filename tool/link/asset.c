#include "tool/link/asset.h"

static void asset_free(gpointer data)
{
    Asset *asset = data;
    g_free(asset->what);
    g_free(asset->symbol);
    g_byte_array_unref(asset->bytes);
    g_array_unref(asset->references);
    g_free(asset);
}

GPtrArray *assets_new(void)
{
    return g_ptr_array_new_with_free_func(asset_free);
}

Asset *asset_add(GPtrArray *assets, Place place, const char *what, ...)
{
    Asset *asset = g_new0(Asset, 1);
    va_list arguments;
    va_start(arguments, what);
    asset->what = g_strdup_vprintf(what, arguments);
    va_end(arguments);
    asset->place = place;
    asset->bytes = g_byte_array_new();
    asset->references = g_array_new(FALSE, FALSE, sizeof(Reference));
    asset->align = 1;
    g_ptr_array_add(assets, asset);
    return asset;
}

void asset_byte(Asset *asset, guint value)
{
    guint8 byte = value & 0xFF;
    asset_bytes(asset, &byte, 1);
}

void asset_word(Asset *asset, guint value)
{
    asset_byte(asset, value);
    asset_byte(asset, value >> 8);
}

void asset_bytes(Asset *asset, gconstpointer bytes, gsize size)
{
    g_byte_array_append(asset->bytes, bytes, size);
}

void asset_part(Asset *asset, ReferencePart part, const Asset *target, int offset)
{
    Reference reference = {asset->bytes->len, part, target, offset};
    g_array_append_val(asset->references, reference);
    asset_byte(asset, 0);
}

void asset_address(Asset *asset, const Asset *target, int offset)
{
    asset_part(asset, PART_LOW, target, offset);
    asset_part(asset, PART_HIGH, target, offset);
}

void asset_far(Asset *asset, const Asset *target, int offset)
{
    asset_address(asset, target, offset);
    asset_part(asset, PART_BANK, target, offset);
}
