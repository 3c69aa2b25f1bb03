#include "tool/import/reel.h"

#include "tool/import/aseprite.h"
#include "tool/import/bitmap.h"
#include "tool/import/png.h"

static void tag_clear(gpointer tag)
{
    g_free(((Tag *)tag)->name);
}

Reel *reel_new(void)
{
    Reel *reel = g_new(Reel, 1);
    *reel = (Reel){g_ptr_array_new_with_free_func(g_free), g_array_new(FALSE, FALSE, sizeof(guint)),
                   g_array_new(FALSE, FALSE, sizeof(Tag))};
    g_array_set_clear_func(reel->tags, tag_clear);
    return reel;
}

void reel_free(Reel *reel)
{
    g_ptr_array_unref(reel->frames);
    g_array_unref(reel->ticks);
    g_array_unref(reel->tags);
    g_free(reel);
}

Reel *decode_reel(GBytes *file, guint most_frames, Place place, GError **error)
{
    if (is_aseprite(file))
        return decode_aseprite(file, most_frames, place, error);
    Image *image = (is_png(file) ? decode_png : decode_bitmap)(file, place, error);
    if (!image)
        return NULL;
    Reel *reel = reel_new();
    g_ptr_array_add(reel->frames, image);
    return reel;
}

Image *reel_strip(const Reel *reel)
{
    const Image *first = reel->frames->pdata[0];
    Image *strip = image_new(first->width * (int)reel->frames->len, first->height);
    for (int y = 0; y < strip->height; y++)
        for (int x = 0; x < strip->width; x++)
            image_set(strip, x, y,
                      image_get(reel->frames->pdata[x / first->width], x % first->width, y));
    return strip;
}

guint ticks_from_milliseconds(guint milliseconds)
{
    return MAX(1, ((guint64)milliseconds * 60 + 500) / 1000);
}
