#include "tool/import/copy.h"

#include "tool/import/document.h"
#include "tool/support/files.h"

gboolean copy_file(const char *from, const char *to, GError **error)
{
    g_autoptr(GBytes) file = read_bytes(from, error);
    return file && write_bytes(to, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

/* Takes a name and those of its variants, unless any is already taken. */
static gboolean take_name(Copier *copier, const char *name, gboolean is_image)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, matching_form(name));
    for (const char *const *variant = copier->variants; is_image && *variant; variant++) {
        g_autofree char *other = variant_name(name, *variant);
        g_ptr_array_add(names, matching_form(other));
    }
    for (guint i = 0; i < names->len; i++)
        if (g_hash_table_contains(copier->taken, names->pdata[i]))
            return FALSE;
    for (guint i = 0; i < names->len; i++)
        g_hash_table_add(copier->taken, g_strdup(names->pdata[i]));
    return TRUE;
}

const char *copier_name(Copier *copier, const char *path, gboolean is_image, gboolean *is_new)
{
    g_autofree char *original = realpath(path, NULL);
    char *name = g_hash_table_lookup(copier->copies, original ? original : path);
    *is_new = !name;
    if (name)
        return name;

    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *stem = file_stem(path);
    name = g_strdup(base);
    for (int number = 2; !take_name(copier, name, is_image); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d%s", stem, number, base + strlen(stem));
    }
    g_hash_table_insert(copier->copies, g_strdup(original ? original : path), name);
    return name;
}

gboolean copy_image(Copier *copier, const char *path, const char *copy, GError **error)
{
    g_autofree char *destination = g_build_filename(copier->folder, copy, NULL);
    g_autofree char *folder = g_path_get_dirname(destination);
    for (const char *const *variant = copier->variants; *variant; variant++) {
        g_autofree char *from = find_variant(path, *variant);
        g_autofree char *name = variant_name(copy, *variant);
        g_autofree char *to = g_build_filename(folder, name, NULL);
        if (from && !copy_file(from, to, error))
            return FALSE;
    }
    return copy_file(path, destination, error);
}
