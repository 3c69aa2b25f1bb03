#include "tests/support/scratch.h"

#include "tool/support/files.h"

static char *folder;

static void run_in_folder(gconstpointer test)
{
    folder = g_dir_make_tmp("cartwright-test-XXXXXX", NULL);
    g_assert_nonnull(folder);
    ((GTestFunc)test)();
    remove_tree(folder);
    g_clear_pointer(&folder, g_free);
}

void add_scratch_test(const char *name, GTestFunc test)
{
    g_test_add_data_func(name, test, run_in_folder);
}

const char *scratch_path(const char *name)
{
    g_assert_nonnull(folder);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return intern(path);
}

const char *scratch_write(const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_assert_true(write_text(scratch_path(name), text, NULL));
    return scratch_path(name);
}

void assert_error(const GError *error, const char *pattern)
{
    if (!error || !g_pattern_match_simple(pattern, error->message))
        g_error("expected '%s', but got '%s'", pattern, error ? error->message : "no error");
}
