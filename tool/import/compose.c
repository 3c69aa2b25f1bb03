#include "tool/import/compose.h"

#include "tool/import/limits.h"
#include "tool/import/paint.h"

/* Cells larger than a game's are only ever previewed, and are given no looks or animations. */
static gboolean has_small_cells(const Map *map)
{
    return map->cell_width <= 16 && map->cell_height <= 16;
}

/* Layers */

static gboolean is_collision(const Layer *layer)
{
    return layer->kind == LAYER_TILES && names_match(layer->name, "collision");
}

static gboolean is_named(const Layer *layer, const char *const *names)
{
    for (; names && *names; names++)
        if (names_match(layer->name, *names))
            return TRUE;
    return FALSE;
}

/* Naming a layer shows it even if it is hidden. Naming a group shows what is visible in it. */
static gboolean is_drawn(const Layer *layer, const char *const *names)
{
    if (is_collision(layer) || (layer->kind != LAYER_TILES && layer->kind != LAYER_IMAGE))
        return FALSE;
    for (; layer; layer = layer->group) {
        if (is_named(layer, names))
            return TRUE;
        if (layer->hidden)
            return FALSE;
    }
    return !names;
}

static gboolean check_layer_name(const Document *document, const char *name, GError **error)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    gboolean holds_objects = FALSE;
    for (guint i = 0; i < document->layers->len; i++) {
        const Layer *layer = document->layers->pdata[i];
        if (layer->kind == LAYER_OBJECTS)
            holds_objects |= names_match(layer->name, name);
        else if (names_match(layer->name, name))
            return TRUE;
        else
            g_ptr_array_add(choices, (gpointer)layer->name);
    }
    g_ptr_array_add(choices, NULL);
    g_autofree char *advice = suggest(name, (const char *const *)choices->pdata);
    if (holds_objects)
        return fail(error, document->place,
                    "the layer '%s' holds objects, which are read but never drawn; %s", name,
                    advice);
    return fail(error, document->place, "there is no layer '%s'; %s", name, advice);
}

static GPtrArray *choose_layers(const Document *document, GError **error)
{
    const char *const *names = document->options->layers;
    for (const char *const *name = names; name && *name; name++)
        if (!check_layer_name(document, *name, error))
            return NULL;
    GPtrArray *drawn = g_ptr_array_new();
    for (guint i = 0; i < document->layers->len; i++) {
        Layer *layer = document->layers->pdata[i];
        if (!is_drawn(layer, names))
            continue;
        g_ptr_array_add(drawn, layer);
        if (layer->parallax)
            warn(layer->place, "the layer '%s' will scroll with the rest; set its parallax to 1",
                 layer->name);
    }
    return drawn;
}

/* Classes */

/* 1 + the index of a class, which is added if it is new; or 0 after an error. */
static guint class_number(Map *map, const char *name, Place place, GError **error)
{
    for (guint i = 0; i < map->classes->len; i++)
        if (g_str_equal(((CellClass *)map->classes->pdata[i])->name, name))
            return i + 1;
    if (map->classes->len == G_MAXUINT8)
        return fail(error, place, "the map's tiles have more than %d classes; remove some",
                    G_MAXUINT8);
    CellClass *class = g_new(CellClass, 1);
    *class = (CellClass){g_strdup(name), place, NULL};
    g_ptr_array_add(map->classes, class);
    return map->classes->len;
}

/* Gives a class number for each value of SourceCell.tile. */
static guint8 *gather_classes(Map *map, Painter *painter, GError **error)
{
    const GArray *tiles = painter->document->tiles;
    g_autofree guint8 *numbers = g_malloc0(tiles->len + 1);
    for (guint i = 0; i < tiles->len; i++) {
        const SourceTile *tile = &g_array_index(tiles, SourceTile, i);
        if (!tile->class)
            continue;
        numbers[i + 1] = class_number(map, tile->class, tile->place, error);
        if (!numbers[i + 1])
            return NULL;
        CellClass *class = map->classes->pdata[numbers[i + 1] - 1];
        if (!class->look && has_small_cells(map))
            class->look = paint_look(painter, i);
    }
    return g_steal_pointer(&numbers);
}

/* A layer with an offset gives its classes to the nearest cells. If `filled` is not 0, it is the
 * class of every tile that has none. */
static void classify_layer(Map *map, const Document *document, const Layer *layer,
                           const guint8 *numbers, guint8 filled)
{
    int shift_x = round_coordinate(layer->x / map->cell_width);
    int shift_y = round_coordinate(layer->y / map->cell_height);
    const SourceTile *shaped = NULL;
    for (int row = MAX(0, -shift_y); row < MIN(map->rows, map->rows - shift_y); row++) {
        for (int column = MAX(0, -shift_x); column < MIN(map->columns, map->columns - shift_x);
             column++) {
            SourceCell cell = layer->cells[row * map->columns + column];
            if (!cell.tile)
                continue;
            guint8 class = filled ? filled : numbers[cell.tile];
            if (class)
                map->cell_classes[(row + shift_y) * map->columns + column + shift_x] = class;
            else if (!shaped && document_tile(document, cell)->has_shapes)
                shaped = document_tile(document, cell);
        }
    }
    if (shaped)
        warn(shaped->place,
             "tile collision shapes are not read; give such tiles the class 'solid'");
}

static gboolean classify_cells(Map *map, Painter *painter, GError **error)
{
    const Document *document = painter->document;
    g_autofree guint8 *numbers = gather_classes(map, painter, error);
    if (!numbers)
        return FALSE;
    for (guint i = 0; i < painter->layers->len; i++) {
        const Layer *layer = painter->layers->pdata[i];
        if (layer->cells)
            classify_layer(map, document, layer, numbers, 0);
    }
    for (guint i = 0; i < document->layers->len; i++) {
        const Layer *layer = document->layers->pdata[i];
        if (!is_collision(layer))
            continue;
        guint solid = class_number(map, "solid", layer->place, error);
        if (!solid)
            return FALSE;
        classify_layer(map, document, layer, numbers, solid);
    }
    return TRUE;
}

/* Animations */

static gboolean animations_equal(gconstpointer a, gconstpointer b)
{
    const CellAnimation *first = a, *second = b;
    if (first->frames->len != second->frames->len)
        return FALSE;
    for (guint i = 0; i < first->frames->len; i++)
        if (g_array_index(first->ticks, guint, i) != g_array_index(second->ticks, guint, i) ||
            !image_equal(first->frames->pdata[i], second->frames->pdata[i]))
            return FALSE;
    return TRUE;
}

/* Follows a cell from change to change until all of its tiles start again together. */
static gboolean film_cell(Painter *painter, Rectangle cell, const GPtrArray *tiles,
                          CellAnimation *film)
{
    guint64 tick = 0;
    for (guint step = 0; step < MAX_ANIMATION_FRAMES; step++) {
        guint64 ticks = G_MAXUINT, left;
        for (guint i = 0; i < tiles->len; i++) {
            frame_at(tiles->pdata[i], tick, &left);
            ticks = MIN(ticks, left);
        }
        g_autoptr(Image) look = image_new(cell.width, cell.height);
        paint_layers(painter, look, cell.x, cell.y, tick);
        guint count = film->frames->len;
        if (!count || !image_equal(look, film->frames->pdata[count - 1])) {
            g_ptr_array_add(film->frames, g_steal_pointer(&look));
            g_array_set_size(film->ticks, ++count);
        }
        g_array_index(film->ticks, guint, count - 1) += ticks;

        tick += ticks;
        gboolean round = TRUE;
        for (guint i = 0; i < tiles->len; i++)
            round &= tick % animation_period(tiles->pdata[i]) == 0;
        if (round)
            return TRUE;
    }
    return FALSE;
}

static gboolean animate_cell(Map *map, Painter *painter, int column, int row, GError **error)
{
    Rectangle cell = {column * map->cell_width, row * map->cell_height, map->cell_width,
                      map->cell_height};
    g_autoptr(GPtrArray) tiles = animated_tiles_in(painter, cell);
    if (!tiles->len)
        return TRUE;
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) ticks = g_array_new(FALSE, TRUE, sizeof(guint));
    CellAnimation film = {frames, ticks};
    if (!film_cell(painter, cell, tiles, &film))
        return fail(error, map->place,
                    "the animations at column %d, row %d take more than %d frames to repeat; "
                    "shorten them, or give them the same length",
                    column, row, MAX_ANIMATION_FRAMES);
    if (frames->len == 1)
        return TRUE;

    guint index;
    if (!g_ptr_array_find_with_equal_func(map->animations, &film, animations_equal, &index)) {
        index = map->animations->len;
        if (index == G_MAXUINT8)
            return fail(error, map->place,
                        "the cell at column %d, row %d is one more than the %d different animated "
                        "cells that a map can have; use fewer",
                        column, row, G_MAXUINT8);
        film = (CellAnimation){g_steal_pointer(&frames), g_steal_pointer(&ticks)};
        g_ptr_array_add(map->animations, g_memdup2(&film, sizeof film));
    }
    map->cell_animations[row * map->columns + column] = index + 1;
    return TRUE;
}

static gboolean animate_cells(Map *map, Painter *painter, GError **error)
{
    if (!has_small_cells(map))
        return TRUE;
    for (int i = 0; i < map->columns * map->rows && painter->pixels <= MAX_PAINTED_PIXELS; i++)
        if (!animate_cell(map, painter, i % map->columns, i / map->columns, error))
            return FALSE;
    return TRUE;
}

Map *compose_map(Document *document, GError **error)
{
    g_autoptr(GPtrArray) layers = choose_layers(document, error);
    if (!layers)
        return NULL;
    g_autoptr(Map) map = map_new(document->place.file, document->columns, document->rows,
                                 document->cell_width, document->cell_height);
    map->background = document->background;
    g_ptr_array_extend_and_steal(map->objects, document->objects);
    document->objects = g_ptr_array_new();
    g_hash_table_unref(map->properties);
    map->properties = g_hash_table_ref(document->properties);

    Painter painter = painter_for(document, layers);
    paint_layers(&painter, map->picture, 0, 0, 0);
    if (!classify_cells(map, &painter, error) || !animate_cells(map, &painter, error))
        return NULL;
    if (painter.pixels > MAX_PAINTED_PIXELS)
        return fail_null(error, map->place,
                         "its layers draw more than %d pixels in all; merge some, or split the map",
                         MAX_PAINTED_PIXELS);
    return g_steal_pointer(&map);
}
