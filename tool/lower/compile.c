#include "tool/lower/compile.h"

#include "tool/lower/check.h"
#include "tool/support/files.h"
#include "tool/support/process.h"

#include <glib/gstdio.h>

#define SAME_EVERYWHERE "-std=c17", "-fsigned-char", "-fwrapv", "-fno-strict-aliasing"

const char *const ONE_C_FLAGS[] = {SAME_EVERYWHERE, NULL};

/* wasm32 has the desktop's `int` and struct layout, and clang passes its structs plainly. */
static const char *const COMMAND[] = {"clang-14",
                                      SAME_EVERYWHERE,
                                      "--target=wasm32",
                                      "-ffreestanding",
                                      "-nostdlibinc",
                                      "-fno-delete-null-pointer-checks",
                                      "-Os",
                                      "-Xclang",
                                      "-disable-llvm-passes",
                                      "-Xclang",
                                      "-disable-lifetime-markers",
                                      "-g",
                                      "-fdebug-compilation-dir=.",
                                      "-fno-discard-value-names",
                                      "-emit-llvm",
                                      NULL};

static const char *const REPORTING[] = {"-Wall",
                                        "-Werror=implicit-function-declaration",
                                        "-Werror=return-type",
                                        "-fno-caret-diagnostics",
                                        "-fno-color-diagnostics",
                                        "-fno-show-column",
                                        "-c",
                                        "-MMD",
                                        "-MT",
                                        "bitcode",
                                        NULL};

typedef struct {
    const char *source;
    char *bitcode;
    const char *const *native; /* the options for an object of this machine, in place of bitcode */
} Unit;

/* The paths in a rule for make, which clang writes with spaces, `#` and `$` escaped. */
static GPtrArray *read_dependencies(const char *path)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *rule = NULL;
    if (!g_file_get_contents(path, &rule, NULL, NULL) || !strchr(rule, ':'))
        return files;
    g_autoptr(GString) file = g_string_new(NULL);
    for (const char *c = strchr(rule, ':') + 1; *c; c++) {
        if ((c[0] == '\\' && (c[1] == ' ' || c[1] == '#')) || (c[0] == '$' && c[1] == '$')) {
            g_string_append_c(file, *++c);
        } else if (*c != ' ' && *c != '\n' && !(c[0] == '\\' && c[1] == '\n')) {
            g_string_append_c(file, *c);
        } else if (file->len) {
            g_ptr_array_add(files, g_strdup(file->str));
            g_string_truncate(file, 0);
        }
    }
    return files;
}

static char *fingerprint(char **command, const GPtrArray *files)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    for (; *command; command++)
        g_checksum_update(sum, (guchar *)*command, (gssize)strlen(*command) + 1);
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GBytes) text = read_bytes(files->pdata[i], NULL);
        if (text)
            g_checksum_update(sum, g_bytes_get_data(text, NULL),
                              (gssize)g_bytes_get_size(text) + 1);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void show_warnings(const char *printed)
{
    g_autoptr(GRegex) form =
        g_regex_new("^(.+):(\\d+): warning: (.*)$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(form, printed, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        warn(place_at(parts[1], (int)g_ascii_strtoll(parts[2], NULL, 10)), "%s", parts[3]);
    }
}

/* clang's messages are in the tool's form already. */
static gboolean pass_on_errors(const char *printed, GError **error)
{
    g_autoptr(GString) text = g_string_new(printed);
    g_string_replace(text, ": fatal error: ", ": error: ", 0);
    g_set_error_literal(error, TOOL_ERROR, 0, g_strchomp(text->str));
    return FALSE;
}

static GStrv command_for(const Unit *unit, const Sources *sources, const char *rule)
{
    g_autofree char *headers = resource_path("ports/lowered/include");
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)(unit->native ? unit->native : COMMAND));
    g_strv_builder_addv(words, (const char **)REPORTING);
    for (guint i = 0; sources->flags && i < sources->flags->len; i++)
        g_strv_builder_add(words, sources->flags->pdata[i]);
    if (!unit->native)
        g_strv_builder_add_many(words, "-I", headers, NULL);
    g_strv_builder_add_many(words, "-MF", rule, "-o", unit->bitcode, "-x", "c", "--", unit->source,
                            NULL);
    return g_strv_builder_end(words);
}

/* The stamp beside the bitcode holds a fingerprint, and then what clang printed. */
static gboolean compile_unit(gpointer item, gpointer sources, GError **error)
{
    const Unit *unit = item;
    g_autofree char *rule = g_strconcat(unit->bitcode, ".d", NULL);
    g_autofree char *stamp_path = g_strconcat(unit->bitcode, ".stamp", NULL);
    g_auto(GStrv) command = command_for(unit, sources, rule);

    g_autoptr(GPtrArray) old_files = read_dependencies(rule);
    g_autofree char *expected = fingerprint(command, old_files);
    g_autofree char *old_stamp = NULL;
    if (g_file_get_contents(stamp_path, &old_stamp, NULL, NULL) &&
        g_str_has_prefix(old_stamp, expected) && g_file_test(unit->bitcode, G_FILE_TEST_EXISTS)) {
        show_warnings(old_stamp + strlen(expected));
        return TRUE;
    }

    g_remove(stamp_path);
    g_autoptr(GBytes) readable = read_bytes(unit->source, error);
    if (!readable)
        return FALSE;
    g_autofree char *printed = NULL;
    g_autoptr(GError) failure = NULL;
    if (!run_program((const char *const *)command, "clang-14", NULL, &printed, &failure))
        return pass_on_errors(printed && strstr(printed, "error: ") ? printed : failure->message,
                              error);
    show_warnings(printed);

    g_autoptr(GPtrArray) files = read_dependencies(rule);
    for (guint i = 0; !unit->native && i < files->len; i++)
        if (!check_text(files->pdata[i], error))
            return FALSE;
    g_autofree char *actual = fingerprint(command, files);
    g_autofree char *stamp = g_strconcat(actual, printed, NULL);
    return write_text(stamp_path, stamp, error);
}

GPtrArray *compile_natively(const Sources *sources, const char *const *command, GError **error)
{
    g_autofree char *folder =
        g_build_filename(sources->work, command ? "objects" : "bitcode", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail_null(error, place_at(folder, 0), "cannot make this folder: %s",
                         g_strerror(errno));

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sources->files->len; i++) {
        Unit *unit = g_new(Unit, 1);
        unit->source = sources->files->pdata[i];
        unit->native = command;
        g_autofree char *stem = file_stem(unit->source);
        g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, unit->source, -1);
        unit->bitcode = g_strdup_printf("%s/%s-%.10s.%s", folder, stem, sum, command ? "o" : "bc");
        g_ptr_array_add(paths, unit->bitcode);
        g_ptr_array_add(units, unit);
    }
    if (!run_jobs(units, compile_unit, (gpointer)sources, error))
        return NULL;
    return g_steal_pointer(&paths);
}

GPtrArray *compile_sources(const Sources *sources, GError **error)
{
    return compile_natively(sources, NULL, error);
}
