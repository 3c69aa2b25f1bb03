#include "tool/model/game.h"

#include "include/cartwright/actor.h"
#include "tool/model/sound.h"

const char *const BUDGET_NAMES[BUDGET_COUNT] = {
    "late_frames", "worst_frame", "mean_frame", "rom", "ram", "stack", "sprites_per_line"};

static void kind_free(gpointer data)
{
    Kind *kind = data;
    g_free(kind->name);
    g_ptr_array_unref(kind->fields);
    g_free(kind);
}

static void variable_free(gpointer data)
{
    Variable *variable = data;
    g_free(variable->name);
    g_array_unref(variable->start);
    g_free(variable);
}

static void constant_free(gpointer data)
{
    Constant *constant = data;
    g_free(constant->identifier);
    g_free(constant->name);
    g_free(constant);
}

static void callback_free(gpointer callback)
{
    g_free(((Callback *)callback)->name);
    g_free(callback);
}

static void blob_free(gpointer blob)
{
    g_byte_array_unref(((Blob *)blob)->bytes);
    g_ptr_array_unref(((Blob *)blob)->parts);
    g_free(blob);
}

static void room_clear(gpointer room)
{
    level_free(((Room *)room)->contents);
}

Game *game_new(const char *folder)
{
    Game *game = g_new(Game, 1);
    *game = (Game){
        .folder = g_strdup(folder),
        .art = art_new(),
        .sounds = sounds_new(),
        .settings = settings_new(),
        .levels = g_ptr_array_new_with_free_func((GDestroyNotify)level_free),
        .starts = g_array_new(FALSE, TRUE, sizeof(Start)),
        .rooms = g_array_new(FALSE, TRUE, sizeof(Room)),
        .targets_named = g_array_new(FALSE, FALSE, sizeof(Mention)),
        .kinds = g_ptr_array_new_with_free_func(kind_free),
        .variables = g_ptr_array_new_with_free_func(variable_free),
        .fields = g_ptr_array_new_with_free_func(variable_free),
        .properties = g_ptr_array_new_with_free_func(variable_free),
        .constants = g_ptr_array_new_with_free_func(constant_free),
        .callbacks = g_ptr_array_new_with_free_func(callback_free),
        .memories = g_ptr_array_new_with_free_func(g_free),
        .blobs = g_ptr_array_new_with_free_func(blob_free),
        .sources = g_ptr_array_new_with_free_func(g_free),
        .assembly = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(game->rooms, room_clear);
    return game;
}

void game_free(Game *game)
{
    GPtrArray *lists[] = {game->levels,     game->kinds,     game->variables, game->fields,
                          game->properties, game->constants, game->callbacks, game->blobs,
                          game->sources,    game->assembly,  game->memories};
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_array_unref(game->starts);
    g_array_unref(game->rooms);
    settings_free(game->settings);
    art_free(game->art);
    sounds_free(game->sounds);
    g_free(game->folder);
    g_free(game->name);
    g_free(game->title);
    g_array_unref(game->targets_named);
    g_free(game);
}

Blob *game_add_blob(Game *game, const char *symbol, const char *what, Place place)
{
    Blob *blob = g_new(Blob, 1);
    *blob = (Blob){symbol, what, place, g_byte_array_new(),
                   g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref)};
    g_ptr_array_add(game->blobs, blob);
    return blob;
}

const char *game_name_of(const Game *game, const char *prefix, guint value)
{
    for (guint i = 0; i < game->constants->len; i++) {
        const Constant *constant = game->constants->pdata[i];
        if (constant->value == value && g_str_has_prefix(constant->identifier, prefix))
            return constant->name;
    }
    return NULL;
}

gint64 variable_start(const Variable *variable, guint index)
{
    if (g_str_equal(variable->type->name, "actor"))
        return CW_NOBODY;
    return index < variable->start->len ? g_array_index(variable->start, gint64, index) : 0;
}
