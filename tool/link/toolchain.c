#include "tool/link/toolchain.h"

#include "tool/support/files.h"
#include "tool/support/process.h"

PortFile *port_file_new(Place place, char *object)
{
    PortFile *file = g_new0(PortFile, 1);
    file->place = place;
    file->object = object;
    file->imports = g_ptr_array_new_with_free_func(g_free);
    file->exports = g_ptr_array_new_with_free_func(g_free);
    return file;
}

void port_file_free(PortFile *file)
{
    g_free(file->object);
    g_ptr_array_unref(file->imports);
    g_ptr_array_unref(file->exports);
    g_free(file);
}

gboolean run_built(GStrvBuilder *builder, const char *package, const char *folder, GError **error)
{
    g_auto(GStrv) command = g_strv_builder_end(builder);
    return run_program((const char *const *)command, package, folder, NULL, error);
}

char **read_lines(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = read_bytes(path, error);
    return bytes ? g_strsplit_set(g_bytes_get_data(bytes, NULL), "\n", -1) : NULL;
}

gboolean read_labels(Link *link, const char *name, const char *pattern, GError **error)
{
    g_auto(GStrv) lines = read_lines(link->folder, name, error);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    for (char **line = lines; line && *line; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, *line, 0, &match))
            continue;
        g_autofree char *address = g_match_info_fetch_named(match, "address");
        g_hash_table_insert(link->labels, g_match_info_fetch_named(match, "name"),
                            GUINT_TO_POINTER(g_ascii_strtoull(address, NULL, 16)));
    }
    return lines != NULL;
}
