/* The view in plain ASCII. Shading would hide what matters, so characters go by meaning: what can
 * be stood on is heavy, what is only scenery is faint, and an actor is its kind's initial. */
#include "engine/cells.h"
#include "player/terminal/colours.h"
#include "player/terminal/draw.h"

/* The colour of most of the open ground or sky, from a sample of the whole map. */
static Colour backdrop_of(const Map *map, const Level *level)
{
    enum { SAMPLES = 24 };
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    Colour backdrop = map->background;
    guint most = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int x = i % SAMPLES * map->picture->width / SAMPLES,
            y = i / SAMPLES * map->picture->height / SAMPLES;
        if (*level_cell(level, x / level->cell, y / level->cell) & CW_CELL_SOLID)
            continue;
        Colour colour = image_get(map->picture, x, y);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, GUINT_TO_POINTER(colour))) + 1;
        g_hash_table_insert(counts, GUINT_TO_POINTER(colour), GUINT_TO_POINTER(count));
        backdrop = count > most ? colour : backdrop;
        most = MAX(most, count);
    }
    return backdrop;
}

/* Walls that look different get different characters, as far as there are any. */
static char wall_character(Colour colour)
{
    int red = (int)(colour >> 16 & 255), green = (int)(colour >> 8 & 255),
        blue = (int)(colour & 255);
    gboolean is_light = brightness(colour) > 140;
    if (MAX(MAX(red, green), blue) - MIN(MIN(red, green), blue) < 40)
        return is_light ? '8' : 'X';
    if (blue > red && blue > green)
        return '~';
    return green > red ? '%' : is_light ? '$' : '#';
}

static char class_character(const Game *game, guint8 cell)
{
    static const char *const CLASSES[][2] = {
        {"coin", "o"}, {"ladder", "H"}, {"hazard", "^"}, {"brick", "B"}, {"spring", "Z"}};
    const char *name = game_name_of(game, "CELL_", cell >> 1);
    for (guint i = 0; name && i < G_N_ELEMENTS(CLASSES); i++)
        if (g_ascii_strcasecmp(name, CLASSES[i][0]) == 0)
            return *CLASSES[i][1];
    return 0;
}

static gboolean is_in_box(const Level *level, int x, int y)
{
    for (guint i = 0; i < level->boxes->len; i++) {
        const Range *box = &g_array_index(level->boxes, Range, i);
        if (x >= box->low[0] && x <= box->high[0] && y >= box->low[1] && y <= box->high[1])
            return TRUE;
    }
    return FALSE;
}

static char scenery_character(const Easel *easel, int x, int y, Colour colour, Colour backdrop)
{
    const Game *game = easel->playback->build->game;
    const Level *level = game->levels->pdata[easel->view->map];
    int stands_out = contrast(colour, backdrop);
    if (get_entry(game->settings, "map_is_scene", easel->view->map))
        return " .:-=+*#"[stands_out / 32];

    guint8 cell = peek_cell(easel->playback, x / level->cell, y / level->cell);
    guint8 shape =
        uses_feature(game->settings, "SHAPES") ? cell & (CW_CELL_SLOPE | CW_CELL_ONEWAY) : 0;
    if (shape & CW_CELL_SLOPE)
        return stands_out < 32 ? ' ' : cell & CW_SLOPE_SINKS ? '\\' : '/';
    char named = class_character(game, cell & ~shape);
    if (shape && !named)
        return y % level->cell < 2 * easel->view->shrink ? '=' : ' ';
    if (cell & CW_CELL_SOLID || (cell == CW_CELL_PARTIAL && is_in_box(level, x, y)))
        return named ? named : wall_character(colour);
    if (cell > CW_CELL_PARTIAL && stands_out >= 32)
        return named ? named : '+';
    return stands_out >= 64 ? '.' : ' ';
}

static void draw_actors(const Easel *easel)
{
    const View *view = easel->view;
    g_autoptr(json_t) actors = actors_in_order(easel->playback);
    for (size_t i = 0; i < json_array_size(actors); i++) {
        const json_t *actor = json_array_get(actors, i);
        int left, top, slot = whole_member(actor, "slot");
        gunichar initial = slot == peek_byte(easel->playback, "cw_player", 0) ? '@'
                           : slot < build_constant(easel->playback->build, "CW_SPRITES")
                               ? '*'
                               : g_utf8_get_char(json_string_value(json_object_get(actor, "kind")));
        g_autoptr(Image) small = shrunk_actor(easel, actor, 2 * view->shrink, &left, &top);
        for (int y = MAX(top, 0); small && y < MIN(top + small->height, view_rows(view)); y++)
            for (int x = MAX(left, 0); x < MIN(left + small->width, view_columns(view)); x++)
                if (image_get(small, x - left, y - top))
                    grid_put(easel->grid, view->column + x, view->row + y, (Letter){initial, 0, 0});
    }
}

void draw_view_in_ascii(const Easel *easel)
{
    const View *view = easel->view;
    const Build *build = easel->playback->build;
    if (2 * peek_byte(easel->playback, "cw_darkness", 0) > build_constant(build, "CW_DARK"))
        return;
    Colour backdrop =
        backdrop_of(easel->art->maps->pdata[view->map], build->game->levels->pdata[view->map]);
    g_autoptr(Image) scenery = compose_scenery(easel);
    g_autoptr(Image) small = shrunk(scenery, view->shrink, 2 * view->shrink, FALSE);
    for (int row = 0; row < small->height; row++) {
        for (int column = 0; column < small->width; column++) {
            char character = scenery_character(
                easel, view->x + column * view->shrink + view->shrink / 2,
                view->y + (2 * row + 1) * view->shrink, image_get(small, column, row), backdrop);
            grid_put(easel->grid, view->column + column, view->row + row,
                     (Letter){character, 0, 0});
        }
    }
    draw_actors(easel);
}
