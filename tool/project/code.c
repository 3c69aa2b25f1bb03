/* The game's own code: src/ for every target, and src/<target>/ for one. */
#include "tool/project/loader.h"
#include "tool/support/files.h"

/* The words tell which of the engine's features the code calls for. One in a comment costs a little
 * room and does no harm. */
static void note_words(Loader *loader, const char *path)
{
    GError *error = NULL;
    g_autoptr(GBytes) file = read_bytes(path, &error);
    keep_error(loader, error);
    gsize size = 0;
    const char *text = file ? g_bytes_get_data(file, &size) : NULL;
    for (gsize start = 0, end = 0; start < size; start = ++end) {
        while (end < size && (g_ascii_isalnum(text[end]) || text[end] == '_'))
            end++;
        if (end > start)
            g_hash_table_add(loader->words, g_strndup(text + start, end - start));
    }
    if (text && g_regex_match_simple("cw_pads\\s*\\[\\s*+(?!0\\s*\\])", text, G_REGEX_RAW, 0))
        use_feature(loader->settings, "SECOND_PAD");
}

static void load_folder(Loader *loader, const char *folder, const char *suffix, GPtrArray *keep)
{
    g_autoptr(GPtrArray) paths = list_files(folder, suffix);
    for (guint i = 0; i < paths->len; i++) {
        note_words(loader, paths->pdata[i]);
        if (keep)
            g_ptr_array_add(keep, g_strdup(paths->pdata[i]));
    }
}

/* `targets` has an entry for each target with code of its own. All are checked, and one is used. */
static void load_target(Loader *loader, Node *target)
{
    Node *on_frame = node_get(target, "on_frame"), *reserve = node_get(target, "reserve");
    guint tiles = node_integer(node_get(reserve, "tiles"), 0, 0, 192);
    guint patterns = node_integer(node_get(reserve, "patterns"), 0, 0, 48);
    guint sprites = node_integer(node_get(reserve, "sprites"), 0, 0, 24);
    if (!loader->variant || !same_name(target->key, loader->variant))
        return;
    read_callback(loader, on_frame, NO_PARAMETERS, "game_on_frame", 0);
    loader->game->art->reserved_tiles = tiles;
    loader->game->art->reserved_patterns = patterns;
    loader->game->art->reserved_sprites = sprites;
}

void load_code(Loader *loader)
{
    Game *game = loader->game;
    g_autofree char *shared = g_build_filename(game->folder, "src", NULL);
    load_folder(loader, shared, ".c", game->sources);
    load_folder(loader, shared, ".h", NULL);
    if (loader->variant) {
        g_autofree char *own = g_build_filename(shared, loader->variant, NULL);
        load_folder(loader, own, ".c", game->sources);
        load_folder(loader, own, ".s", game->assembly);
    }

    Node *targets = node_get(loader->root, "targets");
    for (guint i = 0; i < node_entries(targets); i++) {
        Node *target = node_at(targets, i);
        g_autofree char *name = g_ascii_strdown(target->key, -1);
        g_autofree char *relative = g_build_filename("ports", name, "machine.h", NULL);
        g_autofree char *header = resource_path(relative);
        if (!g_file_test(header, G_FILE_TEST_EXISTS))
            node_mistake(target, "there is no target '%s'; use a name that --target takes", name);
        load_target(loader, target);
    }
    read_callback(loader, node_get(loader->root, "on_start"), NO_PARAMETERS, "game_on_start", 0);
    read_callback(loader, node_get(loader->root, "on_tick"), NO_PARAMETERS, "game_on_tick", 0);
}
