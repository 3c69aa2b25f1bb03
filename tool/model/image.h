/* A picture in memory. */
#pragma once

#include <glib.h>

/* 0xAARRGGBB, not premultiplied. A fully transparent pixel is always 0. */
typedef guint32 Colour;

typedef struct {
    int width, height;
    Colour pixels[]; /* row by row */
} Image;

Image *image_new(int width, int height); /* transparent */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, g_free)

static inline Colour image_get(const Image *image, int x, int y)
{
    return image->pixels[(gsize)y * image->width + x];
}

static inline void image_set(Image *image, int x, int y, Colour colour)
{
    image->pixels[(gsize)y * image->width + x] = colour;
}

/* A copy of a rectangle. What lies outside the image is transparent. */
Image *image_crop(const Image *image, int x, int y, int width, int height);
/* A copy with left and right exchanged. */
Image *image_mirror(const Image *image);

/* A copy in which each pixel is a square of this side. */
Image *image_enlarge(const Image *image, int times);

/* For hash tables of images. */
guint image_hash(gconstpointer image);
gboolean image_equal(gconstpointer a, gconstpointer b);
