/* Maps: which reader takes which file. */
#include "tool/import/import.h"

#include "tool/import/compose.h"
#include "tool/import/ldtk.h"
#include "tool/import/scale.h"
#include "tool/import/tmx.h"
#include "tool/import/world.h"
#include "tool/support/files.h"

const char *const MAP_SUFFIXES[] = {".world", ".ldtk", ".tmx", ".tmj", ".json", NULL};
const char *const IMAGE_SUFFIXES[] = {".png", ".aseprite", ".ase", ".bmp", ".jpg", ".jpeg", NULL};

MapSource *map_source_new(const char *path)
{
    MapSource *source = g_new(MapSource, 1);
    g_autofree char *stem = file_stem(path);
    *source = (MapSource){.name = g_utf8_make_valid(stem, -1), .path = intern(path)};
    return source;
}

void map_source_free(gpointer data)
{
    MapSource *source = data;
    if (!source)
        return;
    g_clear_pointer(&source->project, json_release);
    g_free(source->name);
    g_free(source);
}

/* Both editors have saved as plain .json, so the contents decide. */
static gboolean list_json(const char *path, GPtrArray *sources, const ImportOptions *options,
                          GError **error)
{
    note_file_read(options, path);
    g_autoptr(Json) json = json_read(path, error);
    if (!json)
        return FALSE;
    if (member(json->root, "defs"))
        return list_ldtk_levels(json, sources, error);
    if (member(json->root, "layerInstances"))
        return list_ldtk_level_file(json, sources, options, error);
    if (member(json->root, "maps") || member(json->root, "patterns"))
        return list_world(json, sources, error);
    if (member(json->root, "layers") && member(json->root, "tilewidth"))
        g_ptr_array_add(sources, map_source_new(path));
    return TRUE;
}

GPtrArray *list_maps(const char *path, const ImportOptions *options, GError **error)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(map_source_free);
    if (is_json_path(path) && !has_suffix(path, ".tmj"))
        return list_json(path, sources, options, error) ? g_steal_pointer(&sources) : NULL;
    if (!has_suffix_among(path, MAP_SUFFIXES) && !has_suffix_among(path, IMAGE_SUFFIXES) &&
        !has_suffix(path, ".xml")) {
        g_autofree char *maps = g_strjoinv(" ", (char **)MAP_SUFFIXES);
        g_autofree char *images = g_strjoinv(" ", (char **)IMAGE_SUFFIXES);
        return fail_null(error, place_at(path, 0),
                         "this kind of file cannot be read; give a map (%s) or an image (%s)", maps,
                         images);
    }
    g_ptr_array_add(sources, map_source_new(path));
    return g_steal_pointer(&sources);
}

const MapSource *choose_map(const GPtrArray *sources, const char *path, const char *name,
                            GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (guint i = 0; i < sources->len; i++) {
        const MapSource *source = sources->pdata[i];
        if (!name || names_match(source->name, name))
            return source;
        g_ptr_array_add(names, source->name);
    }
    if (!sources->len)
        return fail_null(error, place_at(path, 0),
                         "there is no map in this file; check that it is the right one");
    g_autofree char *advice = suggest(name, (const char *const *)names->pdata);
    return fail_null(error, place_at(path, 0), "there is no level '%s'; %s", name, advice);
}

/* It is scaled as a whole map is, and so is read at its own size. */
static gboolean read_image_as_map(Document *document, GError **error)
{
    int side = 8 * document->scale;
    const Image *image = document_image(document, document->place.file, 0, error);
    if (image && document->scale > 1 && (image->width % side || image->height % side))
        return fail(
            error, document->place,
            "this is %d x %d px, and at scale %d a tile is %d; make each side a multiple of that",
            image->width, image->height, document->scale, side);
    if (!image || !check_whole_tiles(image, document->place, error) ||
        !document_set_grid(document, image->width / side, image->height / side, side, side,
                           document->place, error))
        return FALSE;
    g_autofree char *name = file_stem(document->place.file);
    document_add_layer(document, LAYER_IMAGE, name, NULL, document->place, NULL)->image = image;
    return TRUE;
}

Document *read_document(const MapSource *source, const ImportOptions *options, GError **error)
{
    g_autoptr(Document) document = document_new(source->path, options);
    gboolean read =
        source->project ? read_ldtk_level(document, source->project, source->level, error)
        : has_suffix_among(source->path, IMAGE_SUFFIXES) ? read_image_as_map(document, error)
                                                         : read_tiled_map(document, error);
    return read ? g_steal_pointer(&document) : NULL;
}

Map *import_source(const MapSource *source, const ImportOptions *options, GError **error)
{
    g_autoptr(Document) document = read_document(source, options, error);
    if (!document)
        return NULL;
    if (document->cell_width % document->scale || document->cell_height % document->scale)
        return fail_null(
            error, document->place,
            "this map's cells are %d x %d px; choose a scale that divides them, not %d",
            document->cell_width, document->cell_height, document->scale);
    Map *map = compose_map(document, error);
    if (!map)
        return NULL;
    g_free(map->name);
    map->name = g_strdup(source->name);
    if (document->scale > 1)
        map_shrink(map, document->scale);
    return map;
}

Map *import_map(const char *path, const ImportOptions *options, GError **error)
{
    g_autoptr(GPtrArray) sources = list_maps(path, options, error);
    const MapSource *first = sources ? choose_map(sources, path, NULL, error) : NULL;
    return first ? import_source(first, options, error) : NULL;
}

gboolean check_whole_tiles(const Image *picture, Place place, GError **error)
{
    if (picture->width % 8 || picture->height % 8)
        return fail(error, place,
                    "this is %d x %d px, and scenery is made of 8 x 8 px tiles; "
                    "make each side a multiple of 8",
                    picture->width, picture->height);
    return TRUE;
}

int scale_for_grid(const Map *map)
{
    int side = map->cell_width, scale = side % 16 ? side / 8 : side / 16;
    return side == map->cell_height && side % 8 == 0 && scale <= MAX_SCALE ? scale : 0;
}

gboolean check_game_grid(const Map *map, int scale, GError **error)
{
    int further = scale_for_grid(map), wanted = further * MAX(scale, 1);
    if (further == 1)
        return TRUE;
    g_autofree char *advice =
        further && wanted <= MAX_SCALE
            ? g_strdup_printf("shrink it with 'scale: %d' in game.yaml, or --scale %d", wanted,
                              wanted)
            : g_strdup("redraw it on one of those");
    return fail(error, map->place,
                "this map's cells are %d x %d px%s, and a game's are 8 x 8 or 16 x 16; %s",
                map->cell_width, map->cell_height, scale > 1 ? " once scaled" : "", advice);
}
