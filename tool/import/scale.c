#include "tool/import/scale.h"

#include "tool/import/document.h"

static gint64 distance_to_all(Colour colour, const Colour *colours, const int *counts, int count)
{
    gint64 sum = 0;
    for (int i = 0; i < count; i++) {
        for (int shift = 0; shift < 32; shift += 8) {
            gint64 step = (int)(colour >> shift & 255) - (int)(colours[i] >> shift & 255);
            sum += step * step * counts[i];
        }
    }
    return sum;
}

static Colour stand_in(const Image *image, int x, int y, int scale)
{
    Colour colours[MAX_SCALE * MAX_SCALE] = {0};
    int counts[MAX_SCALE * MAX_SCALE] = {0}, count = 0, most = 0;
    for (int i = 0; i < scale * scale; i++) {
        Colour colour = image_get(image, x + i % scale, y + i / scale);
        int at = 0;
        while (at < count && colours[at] != colour)
            at++;
        colours[at] = colour;
        counts[at]++;
        count = MAX(count, at + 1);
        most = MAX(most, counts[at]);
    }
    Colour best = 0;
    gint64 nearest = G_MAXINT64;
    for (int i = 0; i < count; i++) {
        if (counts[i] < most)
            continue;
        /* A line half as wide as a square must not vanish. */
        gint64 distance =
            colours[i] ? distance_to_all(colours[i], colours, counts, count) : nearest;
        if (distance < nearest) {
            nearest = distance;
            best = colours[i];
        }
    }
    return best;
}

Image *image_shrink(const Image *image, int scale)
{
    Image *small = image_new(image->width / scale, image->height / scale);
    for (int y = 0; y < small->height; y++)
        for (int x = 0; x < small->width; x++)
            image_set(small, x, y, stand_in(image, x * scale, y * scale, scale));
    return small;
}

static Image *replace(Image *image, int scale)
{
    g_autoptr(Image) large = image;
    return large ? image_shrink(large, scale) : NULL;
}

static void shrink_span(int *start, int *length, int scale)
{
    int end = round_coordinate((double)(*start + *length) / scale);
    *start = round_coordinate((double)*start / scale);
    *length = MAX(end - *start, MIN(*length, 1));
}

void map_shrink(Map *map, int scale)
{
    map->cell_width /= scale;
    map->cell_height /= scale;
    for (int axis = 0; axis < 2; axis++) {
        map->origin[axis] /= scale;
        map->padding[axis] /= scale;
    }
    map->picture = replace(map->picture, scale);
    map->front = replace(map->front, scale);
    for (guint i = 0; i < map->classes->len; i++) {
        CellClass *class = map->classes->pdata[i];
        class->look = replace(class->look, scale);
    }
    for (guint i = 0; i < map->animations->len; i++) {
        GPtrArray *frames = ((CellAnimation *)map->animations->pdata[i])->frames;
        for (guint frame = 0; frame < frames->len; frame++)
            frames->pdata[frame] = replace(frames->pdata[frame], scale);
    }
    for (guint i = 0; i < map->objects->len; i++) {
        MapObject *object = map->objects->pdata[i];
        shrink_span(&object->x, &object->width, scale);
        shrink_span(&object->y, &object->height, scale);
    }
}

static gboolean is_enlarged(const Image *image, int scale)
{
    if (image->width % scale || image->height % scale)
        return FALSE;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (image_get(image, x, y) != image_get(image, x - x % scale, y - y % scale))
                return FALSE;
    return TRUE;
}

int image_enlargement(const Image *image)
{
    int scale = MAX_SCALE;
    while (scale > 1 && !is_enlarged(image, scale))
        scale--;
    return scale;
}

Image *image_stretch(const Image *image, Rectangle part, int width, int height)
{
    Image *stretched = image_new(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            image_set(stretched, x, y,
                      image_get(image, part.x + (int)((x + 0.5) * part.width / width),
                                part.y + (int)((y + 0.5) * part.height / height)));
    return stretched;
}
