/* For tests that write files and expect errors about them. */
#pragma once

#include <glib.h>

/* Adds a test that runs with an empty folder of its own, which is removed after it. */
#define ADD_SCRATCH_TEST(function) add_scratch_test("/" #function, function)
void add_scratch_test(const char *name, GTestFunc test);

/* The path, never to be freed, of a file in the test's folder. */
const char *scratch_path(const char *name);

/* Writes a file there, and gives its path. */
const char *scratch_write(const char *name, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fails unless there is an error and its whole message fits a pattern with * and ?. */
void assert_error(const GError *error, const char *pattern);
