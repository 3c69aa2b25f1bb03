#include "tool/model/map.h"

#include "tool/model/level.h"
#include "tool/support/files.h"

static void class_free(gpointer data)
{
    CellClass *class = data;
    g_free(class->name);
    g_free(class->look);
    g_free(class);
}

static void animation_free(gpointer data)
{
    CellAnimation *animation = data;
    g_ptr_array_unref(animation->frames);
    g_array_unref(animation->ticks);
    g_free(animation);
}

void map_object_free(gpointer data)
{
    MapObject *object = data;
    if (!object)
        return;
    g_free(object->name);
    g_free(object->class);
    g_hash_table_unref(object->properties);
    g_free(object);
}

Map *map_new(const char *path, int columns, int rows, int cell_width, int cell_height)
{
    Map *map = g_new(Map, 1);
    *map = (Map){
        .name = file_stem(path),
        .place = place_at(path, 0),
        .cell_width = cell_width,
        .cell_height = cell_height,
        .columns = columns,
        .rows = rows,
        .picture = image_new(columns * cell_width, rows * cell_height),
        .background = 0xFF000000,
        .classes = g_ptr_array_new_with_free_func(class_free),
        .cell_classes = g_malloc0_n(columns, rows),
        .animations = g_ptr_array_new_with_free_func(animation_free),
        .cell_animations = g_malloc0_n(columns, rows),
        .objects = g_ptr_array_new_with_free_func(map_object_free),
        .layers = g_ptr_array_new(),
        .properties = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return map;
}

void map_free(Map *map)
{
    g_free(map->name);
    g_free(map->picture);
    g_free(map->front);
    g_ptr_array_unref(map->layers);
    g_ptr_array_unref(map->classes);
    g_free(map->cell_classes);
    g_ptr_array_unref(map->animations);
    g_free(map->cell_animations);
    g_ptr_array_unref(map->objects);
    g_hash_table_unref(map->properties);
    g_free(map);
}

gboolean is_collision_class(const char *class)
{
    return g_strv_contains(CELL_CLASSES, class);
}

static void lay_over(Image *image, Colour background)
{
    for (gsize i = 0; image && i < (gsize)image->width * image->height; i++) {
        Colour pixel = image->pixels[i], mixed = 0xFF000000;
        guint alpha = pixel >> 24;
        if (alpha == 255)
            continue;
        for (int shift = 0; shift < 24; shift += 8) {
            guint sum =
                (pixel >> shift & 255) * alpha + (background >> shift & 255) * (255 - alpha);
            mixed |= (sum + 127) / 255 << shift;
        }
        image->pixels[i] = mixed;
    }
}

void map_make_opaque(Map *map)
{
    lay_over(map->picture, map->background);
    for (guint i = 0; i < map->classes->len; i++)
        lay_over(((CellClass *)map->classes->pdata[i])->look, map->background);
    for (guint i = 0; i < map->animations->len; i++) {
        const CellAnimation *animation = map->animations->pdata[i];
        for (guint frame = 0; frame < animation->frames->len; frame++)
            lay_over(animation->frames->pdata[frame], map->background);
    }
}
