/* The desktop's game as a program: the core's objects, with ports/standalone for a host. */
#include "tool/build/steps.h"
#include "tool/lower/compile.h"
#include "tool/support/files.h"
#include "tool/support/process.h"

static GPtrArray *compile_host(const Sources *sources, GError **error)
{
    g_autofree char *folder = resource_path("ports/standalone");
    g_autoptr(GPtrArray) files = list_files(folder, ".c");
    Sources host = *sources;
    host.files = files;
    const char *const command[] = {"clang-14", "-std=gnu17",        "-O1", "-g", "-fPIC",
                                   "-isystem", "/usr/include/SDL2", NULL};
    return compile_natively(&host, command, error);
}

/* There is an object for each file. The program has no use for the core's interface. */
static void add_objects(GStrvBuilder *words, const GPtrArray *objects, const GPtrArray *files)
{
    g_autofree char *core = resource_path("ports/desktop/libretro.c");
    for (guint i = 0; i < objects->len; i++) {
        g_autofree char *object = g_canonicalize_filename(objects->pdata[i], NULL);
        if (!files || !g_str_equal(files->pdata[i], core))
            g_strv_builder_add(words, object);
    }
}

gboolean link_program(Build *build, const Sources *sources, const GPtrArray *objects,
                      GError **error)
{
    g_autofree char *sdl = find_program("sdl2-config", "libsdl2-dev", error);
    g_autoptr(GPtrArray) host = sdl ? compile_host(sources, error) : NULL;
    if (!host)
        return FALSE;
    /* A game may be named like one of the build's own folders. */
    g_autofree char *plain = g_build_filename(build->folder, build->game->name, NULL);
    build->program =
        g_strconcat(plain, g_file_test(plain, G_FILE_TEST_IS_DIR) ? "-game" : "", NULL);

    g_autofree char *output = g_canonicalize_filename(build->program, NULL);
    g_autofree char *rom = resource_path("ports/desktop/rom.S");
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *script = resource_path("ports/desktop/state.ld");
    g_strv_builder_add_many(words, "clang-14", "-fuse-ld=lld", "-Wl,--build-id", "-T", script, "-o",
                            output, rom, "-lSDL2", NULL);
    if (build->options.checked)
        g_strv_builder_add(words, "-fsanitize=address");
    add_objects(words, objects, sources->files);
    add_objects(words, host, NULL);
    g_auto(GStrv) command = g_strv_builder_end(words);
    return run_program((const char *const *)command, "clang-14", sources->work, NULL, error);
}
