/* The desktop game. clang compiles the source directly, which keeps it a reference that owes
 * nothing to the lowering. */
#include <glib/gstdio.h>

#include "tool/build/steps.h"
#include "tool/link/pack.h"
#include "tool/lower/compile.h"
#include "tool/support/files.h"
#include "tool/support/process.h"

/* The game's own functions are watched by ports/desktop/reentry.c. */
static GPtrArray *compile(const Build *build, const Sources *sources, gboolean are_own,
                          GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < sources->files->len; i++)
        if ((i < build->game->sources->len) == are_own)
            g_ptr_array_add(files, sources->files->pdata[i]);
    Sources part = *sources;
    part.files = files;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "clang-14", "-O1", "-g", "-fPIC", "-fno-builtin",
                            "-fno-semantic-interposition", "-isystem",
                            "/usr/include/libretro-common", NULL);
    g_strv_builder_addv(words, (const char **)ONE_C_FLAGS);
    if (are_own)
        g_strv_builder_add(words, "-finstrument-functions");
    if (build->options.checked)
        g_strv_builder_add_many(words, "-fsanitize=address,undefined", "-fsanitize-trap=undefined",
                                NULL);
    g_auto(GStrv) command = g_strv_builder_end(words);
    return compile_natively(&part, (const char *const *)command, error);
}

static void define_text(GString *assembly, const char *symbol, const char *text)
{
    g_string_append_printf(assembly, ".globl %s\n%s: .byte ", symbol, symbol);
    for (; *text; text++)
        g_string_append_printf(assembly, "%u, ", (guint8)*text);
    g_string_append(assembly, "0\n");
}

static gboolean write_assets(const Build *build, const char *work, GError **error)
{
    g_autoptr(GByteArray) image = assets_pack(build->assets, error);
    if (!image)
        return FALSE;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < build->assets->len; i++) {
        const Asset *asset = build->assets->pdata[i];
        if (asset->symbol)
            g_string_append_printf(names, ".globl %s\n%s: .byte %u, %u, %u\n", asset->symbol,
                                   asset->symbol, asset->address & 0xFF, asset->address >> 8,
                                   asset->bank);
    }
    define_text(names, "cw_game_name", build->game->name);
    define_text(names, "cw_game_title", build->game->title);
    g_autofree char *image_path = g_build_filename(work, "assets.bin", NULL);
    g_autofree char *names_path = g_build_filename(work, "assets.inc", NULL);
    return write_bytes(image_path, image->data, image->len, error) &&
           write_text(names_path, names->str, error);
}

static gboolean explain_failure(const char *printed, GError *failure, GError **error)
{
    g_autoptr(GRegex) form = g_regex_new("(undefined|duplicate) symbol: (\\w+)\\n>>> \\w+ \\w+ "
                                         "(?:[^(\\n]+\\()?([^\\n]+?):(\\d+)",
                                         0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!printed || !g_regex_match(form, printed, 0, &match)) {
        g_propagate_error(error, g_error_copy(failure));
        return FALSE;
    }
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    return fail(error, place_at(parts[3], (int)g_ascii_strtoll(parts[4], NULL, 10)),
                *parts[1] == 'u' ? "'%s' is not defined anywhere; write it in a file in src/"
                                 : "'%s' is defined twice; rename one, or make it static",
                parts[2]);
}

static gboolean is_newer(const char *path, const char *than)
{
    GStatBuf a, b;
    return g_stat(path, &a) != 0 || g_stat(than, &b) != 0 || a.st_mtim.tv_sec > b.st_mtim.tv_sec ||
           (a.st_mtim.tv_sec == b.st_mtim.tv_sec && a.st_mtim.tv_nsec >= b.st_mtim.tv_nsec);
}

static gboolean link_core(const Build *build, const char *work, GPtrArray *objects, GError **error)
{
    g_autofree char *rom = resource_path("ports/desktop/rom.S");
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *script = resource_path("ports/desktop/state.ld");
    g_strv_builder_add_many(words, "clang-14", "-shared", "-fuse-ld=lld", "-Wl,-Bsymbolic",
                            "-Wl,--build-id=fast", "-T", script, "-o", "core.so", rom, NULL);
    if (!build->options.checked) /* the sanitizers' functions come from the program that loads it */
        g_strv_builder_add(words, "-Wl,-z,defs");
    for (guint i = 0; i < objects->len; i++) {
        g_autofree char *object = g_canonicalize_filename(objects->pdata[i], NULL);
        g_strv_builder_add(words, object);
    }
    g_auto(GStrv) command = g_strv_builder_end(words);

    /* The command is kept as an input too, so that a source that goes away counts as a change. */
    g_autofree char *line = g_strjoinv("\n", command);
    g_autofree char *line_path = g_build_filename(work, "link.txt", NULL);
    if (!write_text(line_path, line, error))
        return FALSE;
    g_ptr_array_add(objects, g_strdup(line_path));
    g_ptr_array_add(objects, g_build_filename(work, "assets.bin", NULL));
    g_ptr_array_add(objects, g_build_filename(work, "assets.inc", NULL));
    gboolean is_stale = FALSE;
    for (guint i = 0; i < objects->len; i++)
        is_stale |= is_newer(objects->pdata[i], build->output);
    if (!is_stale)
        return TRUE;

    g_autofree char *linker = find_program("ld.lld-14", "lld-14", error), *printed = NULL;
    g_autoptr(GError) failure = NULL;
    if (!linker)
        return FALSE;
    if (!run_program((const char *const *)command, "clang-14", work, &printed, &failure))
        return explain_failure(printed, failure, error);
    g_autofree char *core = g_build_filename(work, "core.so", NULL);
    if (g_rename(core, build->output) != 0)
        return fail(error, place_at(build->output, 0), "cannot write this: %s", g_strerror(errno));
    return TRUE;
}

static gpointer copy_path(gconstpointer path, G_GNUC_UNUSED gpointer unused)
{
    return g_strdup(path);
}

/* The engine never calls back into a function that has called it, so the game's own files are all
 * that can break the rules. */
gboolean check_own_sources(const Build *build, const Sources *sources, GError **error)
{
    Sources own = *sources;
    own.files = build->game->sources;
    return !own.files->len || sources_check(&own, error);
}

typedef enum { CHECK, COMPILE_OWN, COMPILE_REST, TASKS } Task;

typedef struct {
    const Build *build;
    const Sources *sources;
    GPtrArray *objects[TASKS];
} Tasks;

static gboolean do_task(gpointer objects, gpointer context, GError **error)
{
    Tasks *tasks = context;
    Task task = (GPtrArray **)objects - tasks->objects;
    if (task == CHECK)
        return check_own_sources(tasks->build, tasks->sources, error);
    tasks->objects[task] = compile(tasks->build, tasks->sources, task == COMPILE_OWN, error);
    return tasks->objects[task] != NULL;
}

/* Gives an object for each source, the game's own first. */
static GPtrArray *check_and_compile(const Build *build, const Sources *sources, GError **error)
{
    Tasks tasks = {build, sources, {NULL}};
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (Task task = CHECK; task < TASKS; task++)
        g_ptr_array_add(items, &tasks.objects[task]);
    gboolean succeeded = run_jobs(items, do_task, &tasks, error);
    g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(g_free);
    for (Task task = COMPILE_OWN; task < TASKS; task++)
        if (tasks.objects[task])
            g_ptr_array_extend_and_steal(objects, tasks.objects[task]);
    return succeeded ? g_steal_pointer(&objects) : NULL;
}

gboolean link_natively(Build *build, const Sources *sources, GError **error)
{
    progress(sources->job, "compiling");
    g_autoptr(GPtrArray) objects = check_and_compile(build, sources, error);
    g_autoptr(GPtrArray) inputs = objects ? g_ptr_array_copy(objects, copy_path, NULL) : NULL;
    return objects && write_assets(build, sources->work, error) &&
           link_core(build, sources->work, inputs, error) &&
           (!build->options.shipping || link_program(build, sources, objects, error));
}
