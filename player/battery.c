#include "player/battery.h"

#include "tool/support/files.h"

char *battery_path(const Build *build)
{
    g_autofree char *name = g_strconcat(build->target->name, ".sav", NULL);
    return g_build_filename(g_get_user_data_dir(), "cartwright", build->game->name, name, NULL);
}

GByteArray *battery_read(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_byte_array_new();
    GBytes *bytes = read_bytes(path, error);
    return bytes ? g_bytes_unref_to_array(bytes) : NULL;
}
