#include "tool/support/report.h"

#include <stdio.h>
#include <unistd.h>

#include "tool/support/journal.h"

static GMutex terminal;
static gboolean progress_showing, progress_stopped;

/* GLib's own table leaks each time that it grows, which the leak checker would report. */
const char *intern(const char *text)
{
    static GMutex mutex;
    static GStringChunk *kept;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    if (!kept)
        kept = g_string_chunk_new(4096);
    return text ? g_string_chunk_insert_const(kept, text) : NULL;
}

Place place_at(const char *file, int line)
{
    return (Place){intern(file), line};
}

G_GNUC_PRINTF(3, 0)
static char *compose(Place place, const char *severity, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    if (place.file && place.line > 0)
        return g_strdup_printf("%s:%d: %s: %s", place.file, place.line, severity, text);
    return g_strdup_printf("%s: %s: %s", place.file ? place.file : "cartwright", severity, text);
}

void set_error(GError **error, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = compose(place, "error", format, arguments);
    va_end(arguments);
    g_set_error_literal(error, TOOL_ERROR, 0, message);
}

static void erase_progress(void)
{
    if (progress_showing)
        fputs("\r\033[K", stderr);
    progress_showing = FALSE;
}

void warn(Place place, const char *format, ...)
{
    static GHashTable *said;
    va_list arguments;
    va_start(arguments, format);
    char *message = compose(place, "warning", format, arguments);
    va_end(arguments);

    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&terminal);
    if (!said)
        said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (g_hash_table_add(said, message)) {
        erase_progress();
        journal_warning(message);
        fprintf(stderr, "%s\n", message);
    }
}

void progress(const char *job, const char *format, ...)
{
    static gint64 last_line;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&terminal);
    gint64 now = g_get_monotonic_time();
    if (progress_stopped)
        return;
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r\033[K%s: %.60s", job, text);
        progress_showing = TRUE;
    } else if (!last_line) {
        last_line = now;
    } else if (now - last_line > 5 * G_TIME_SPAN_SECOND) {
        fprintf(stderr, "%s: %s\n", job, text);
        last_line = now;
    }
}

void progress_clear(void)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&terminal);
    erase_progress();
}

void progress_stop(void)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&terminal);
    erase_progress();
    progress_stopped = TRUE;
}

/* Edits between two words, where swapping two neighbouring letters is one edit. */
static int edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 40 };
    int rows = (int)strnlen(a, LONGEST), columns = (int)strnlen(b, LONGEST);
    int cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            int change = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

char *suggest(const char *word, const char *const *choices)
{
    const char *nearest = NULL;
    int best = (int)strlen(word) / 3 + 2;
    for (const char *const *choice = choices; *choice; choice++) {
        int distance = edit_distance(word, *choice);
        if (distance < best) {
            best = distance;
            nearest = *choice;
        }
    }
    if (nearest)
        return g_strdup_printf("did you mean '%s'?", nearest);
    if (!*choices)
        return g_strdup("there are none to choose from");
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return g_strdup_printf("choose from %s", list);
}
