#include "tool/editor/editor.h"

#include "tool/support/files.h"

gboolean write_json(const Game *game, const char *name, json_t *value, GError **error)
{
    g_autofree char *path = g_build_filename(game->folder, "build", name, NULL);
    g_autofree char *text = json_dumps(value, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    json_decref(value);
    return write_text(path, text, error);
}

json_t *names_of(const Game *game, const char *prefix)
{
    json_t *names = g_str_equal(prefix, "PLACE_") ? names_of(game, "MAP_") : json_array();
    for (guint i = 0; i < game->constants->len; i++) {
        const Constant *constant = game->constants->pdata[i];
        if (g_str_has_prefix(constant->identifier, prefix))
            json_array_append_new(names, json_string(constant->name));
    }
    return names;
}

/* JSON cannot hold a path that is not UTF-8, and such a file is left out. */
static void add_commands(json_t *commands, const char *sources, const Target *target,
                         const char *target_folder)
{
    g_autofree char *generated = g_build_filename(target_folder, "generated", NULL);
    g_autofree char *root = resource_path(".");
    g_autofree char *port =
        g_build_filename(root, "ports", target->base ? target->base->name : target->name, NULL);
    g_autoptr(GPtrArray) files = list_files(sources, ".c");
    for (guint i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        json_t *words = json_pack("[ss ss ss ss]", "clang-14", "-Wall", "-I", generated, "-I", root,
                                  "-I", port);
        for (const char *const *flag = ONE_C_FLAGS; *flag; flag++)
            json_array_append_new(words, json_string(*flag));
        json_array_append_new(words, json_string("-c"));
        json_array_append_new(words, json_string(file));
        json_array_append_new(commands, json_pack("{ssssso}", "directory", sources, "file", file,
                                                  "arguments", words));
    }
}

static gboolean write_compile_commands(const Build *build, GError **error)
{
    g_autofree char *game = g_canonicalize_filename(build->game->folder, NULL);
    g_autofree char *built = g_canonicalize_filename(build->folder, NULL);
    g_autofree char *shared = g_build_filename(game, "src", NULL);
    json_t *commands = json_array();
    add_commands(commands, shared, build->target, built);
    for (const Target *const *target = TARGETS; *target; target++) {
        g_autofree char *own = g_build_filename(shared, (*target)->name, NULL);
        g_autofree char *folder = g_build_filename(game, "build", (*target)->name, NULL);
        add_commands(commands, own, *target, folder);
    }
    return write_json(build->game, "compile_commands.json", commands, error);
}

static void warn_of(const GError *error)
{
    warn(NOWHERE, "the files for editors are not all written (%s)", error->message);
}

void write_game_descriptions(const Game *game, const Yaml *yaml)
{
    g_autoptr(GError) error = NULL;
    if (!write_tiled_project(game, yaml, &error) || !write_schema(game, yaml, &error))
        warn_of(error);
}

void write_editor_files(const Build *build)
{
    g_autoptr(GError) error = NULL;
    if (write_compile_commands(build, &error))
        write_game_descriptions(build->game, build->yaml);
    else
        warn_of(error);
}
