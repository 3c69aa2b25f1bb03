#include "tool/support/process.h"

#include <gio/gio.h>

char *find_program(const char *name, const char *package, GError **error)
{
    char *path = g_find_program_in_path(name);
    if (!path)
        set_error(error, NOWHERE, "%s is not installed; get it with: sudo apt-get install %s", name,
                  package);
    return path;
}

/* Takes a core with +1, waiting for one to be free, and gives it back with -1. */
static void use_cores(int change)
{
    static GMutex mutex;
    static GCond freed;
    static int busy;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    while (busy + change > (int)g_get_num_processors())
        g_cond_wait(&freed, &mutex);
    busy += change;
    g_cond_broadcast(&freed);
}

gboolean run_program(const char *const *command, const char *package, const char *folder,
                     char **output, GError **error)
{
    g_autofree char *path = find_program(command[0], package, error);
    if (!path)
        return FALSE;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_set_cwd(launcher, folder);

    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) printed = NULL;
    use_cores(+1);
    g_autoptr(GSubprocess) child = g_subprocess_launcher_spawnv(launcher, command, &cause);
    gboolean ran = child && g_subprocess_communicate(child, NULL, NULL, &printed, NULL, &cause);
    use_cores(-1);
    if (!ran)
        return fail(error, NOWHERE, "cannot run %s: %s", command[0], cause->message);

    gsize size;
    const char *bytes = g_bytes_get_data(printed, &size);
    g_autofree char *text = g_utf8_make_valid(size ? bytes : "", (gssize)size);
    if (output)
        *output = g_strdup(text);
    if (!g_subprocess_get_successful(child))
        return fail(error, NOWHERE, "%s failed:\n%s", command[0], g_strchomp(text));
    return TRUE;
}

typedef struct {
    GPtrArray *items;
    Job job;
    gpointer context;
    GError **errors;
} Batch;

static void run_job(gpointer slot, gpointer data)
{
    Batch *batch = data;
    GError **error = slot;
    batch->job(batch->items->pdata[error - batch->errors], batch->context, error);
}

gboolean run_jobs(GPtrArray *items, Job job, gpointer context, GError **error)
{
    g_autofree GError **errors = g_new0(GError *, items->len + 1);
    Batch batch = {items, job, context, errors};
    /* Jobs mostly wait for programs, which run_program already limits. */
    int threads = 2 * (int)g_get_num_processors();
    GThreadPool *pool = g_thread_pool_new(run_job, &batch, threads, FALSE, NULL);
    for (guint i = 0; i < items->len; i++)
        g_thread_pool_push(pool, &errors[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);

    gboolean succeeded = TRUE;
    for (guint i = 0; i < items->len; i++) {
        if (errors[i] && succeeded) {
            g_propagate_error(error, errors[i]);
            succeeded = FALSE;
        } else {
            g_clear_error(&errors[i]);
        }
    }
    return succeeded;
}
