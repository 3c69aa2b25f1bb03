#include "tool/support/journal.h"

static GMutex mutex;
static GHashTable *files;
static GString *said;

void journal_start(void)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    files = files ? files : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    said = said ? said : g_string_new(NULL);
}

void journal_file(const char *path, gboolean was_written)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    if (!files)
        return;
    char *whole = g_canonicalize_filename(path, NULL);
    g_hash_table_insert(files, whole,
                        GINT_TO_POINTER(was_written || g_hash_table_lookup(files, whole)));
}

void journal_warning(const char *message)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    if (said)
        g_string_append_printf(said, "%s\n", message);
}

GHashTable *journal_take(char **warnings)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    *warnings = g_string_free(g_steal_pointer(&said), FALSE);
    return g_steal_pointer(&files);
}
