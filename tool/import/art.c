/* Images: their variants for one target, and their scale. */
#include "tool/import/document.h"
#include "tool/import/limits.h"
#include "tool/import/scale.h"
#include "tool/support/files.h"

char *find_variant(const char *path, const char *variant)
{
    g_autofree char *stem = file_stem(path);
    char *found = NULL;
    for (const char *const *suffix = IMAGE_SUFFIXES; *suffix && !found; suffix++) {
        g_autofree char *name = g_strdup_printf("%s.%s%s", stem, variant, *suffix);
        if (suffix == IMAGE_SUFFIXES || has_suffix(path, *suffix))
            found = find_reference(name, "image", place_at(path, 0), NULL);
    }
    return found;
}

static Reel *read_reel(const char *path, guint most_frames, const ImportOptions *options,
                       GError **error)
{
    note_file_read(options, path);
    g_autoptr(GBytes) file =
        check_file_size(path, MAX_IMAGE_BYTES, error) ? read_bytes(path, error) : NULL;
    return file ? decode_reel(file, most_frames, place_at(path, 0), error) : NULL;
}

/* Only the pixels are replaced, as times are part of the simulation. A variant in a format with no
 * frames has them side by side. */
static gboolean replace_frames(Reel *reel, const char *path, const Reel *variant,
                               const char *variant_path, GError **error)
{
    const Image *first = reel->frames->pdata[0];
    g_autoptr(Image) strip = reel_strip(variant);
    int width = first->width, height = first->height, count = (int)reel->frames->len;
    int times = height / strip->height;
    if (times > 1 && strip->height * times == height && strip->width * times == width * count) {
        g_autoptr(Image) small = strip;
        strip = image_enlarge(small, times);
    }
    if (strip->width != width * count || strip->height != height)
        return fail(error, place_at(variant_path, 0),
                    "this is %d x %d px, and it replaces %s, which is %d x %d%s; make it the same "
                    "size, or a half or a quarter of that",
                    strip->width, strip->height, path, width * count, height,
                    count > 1 ? " with its frames side by side" : "");
    g_ptr_array_set_size(reel->frames, 0);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(reel->frames, image_crop(strip, i * width, 0, width, height));
    return TRUE;
}

static gboolean shrink_frames(Reel *reel, int scale, const char *path, GError **error)
{
    for (guint i = 0; i < reel->frames->len; i++) {
        Image *frame = reel->frames->pdata[i];
        if (frame->width % scale || frame->height % scale)
            return fail(error, place_at(path, 0),
                        "this is %d x %d px; choose a scale that divides that, not %d",
                        frame->width, frame->height, scale);
        reel->frames->pdata[i] = image_shrink(frame, scale);
        g_free(frame);
    }
    return TRUE;
}

static Reel *import_frames(const char *path, guint most_frames, const ImportOptions *options,
                           GError **error)
{
    g_autofree char *variant_path =
        options && options->variant ? find_variant(path, options->variant) : NULL;
    g_autoptr(Reel) reel = read_reel(path, most_frames, options, error);
    if (reel && variant_path) {
        g_autoptr(Reel) variant = read_reel(variant_path, most_frames, options, error);
        if (!variant || !replace_frames(reel, path, variant, variant_path, error))
            return NULL;
    }
    if (reel && options && options->scale > 1 && !shrink_frames(reel, options->scale, path, error))
        return NULL;
    return g_steal_pointer(&reel);
}

Reel *import_reel(const char *path, const ImportOptions *options, GError **error)
{
    return import_frames(path, G_MAXUINT, options, error);
}

Image *import_image(const char *path, const ImportOptions *options, GError **error)
{
    g_autoptr(Reel) reel = import_frames(path, 1, options, error);
    return reel ? g_ptr_array_steal_index(reel->frames, 0) : NULL;
}
