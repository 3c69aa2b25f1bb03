#include "player/peek.h"

#include <math.h>

#include "tool/trace/text.h"

const guint8 *peek_bytes(const Playback *playback, const char *name)
{
    const Memory *memory = core_memory(playback->core);
    return memory->find(memory, name);
}

int peek_byte(const Playback *playback, const char *name, int index)
{
    const guint8 *bytes = peek_bytes(playback, name);
    return bytes ? bytes[index] : 0;
}

int peek_word(const Playback *playback, const char *name, int index)
{
    const guint8 *bytes = peek_bytes(playback, name);
    return bytes ? (gint16)(bytes[2 * index] | bytes[2 * index + 1] << 8) : 0;
}

guint8 peek_cell(const Playback *playback, int column, int row)
{
    const Game *game = playback->build->game;
    guint map = peek_byte(playback, "cw_map_number", 0);
    const Level *level = map < game->levels->len ? game->levels->pdata[map] : NULL;
    if (!level || column < 0 || row < 0 || column >= level->columns || row >= level->rows)
        return 0;
    int count = peek_byte(playback, "cw_change_count", 0);
    const guint8 *columns = count ? peek_bytes(playback, "cw_change_column") : NULL;
    for (int i = count; i-- > 0;)
        if (columns[2 * i] == (guint8)column &&
            peek_word(playback, "cw_change_column", i) == column &&
            peek_word(playback, "cw_change_row", i) == row)
            return peek_byte(playback, "cw_change_cell", i);
    return *level_cell(level, column, row);
}

int peek_hud_rows(const Playback *playback)
{
    const Settings *settings = playback->build->game->settings;
    const char *map = uses_feature(settings, "MAZE") ? "cw_named_map" : "cw_map_number";
    return (int)get_entry(settings, "map_panel_rows", peek_byte(playback, map, 0));
}

json_t *peek_state(const Playback *playback)
{
    return state_read(playback->build, playback->tick, core_memory(playback->core));
}

json_t *state_actors(json_t *state)
{
    json_t *all = json_array();
    for (const char *const *list = ACTOR_LISTS; *list; list++)
        json_array_extend(all, json_object_get(state, *list));
    return all;
}

int whole_member(const json_t *object, const char *key)
{
    return (int)floor(json_number_value(json_object_get(object, key)));
}
