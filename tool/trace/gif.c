/* Delays in a GIF are hundredths of a second, and viewers slow down any below 2. So the run is
 * sampled 50 times a second. A picture is stored once however long it stands, and cgif keeps only
 * what changed from the one before.
 */
#include "tool/trace/gif.h"

#include <cgif.h>

#include "tool/support/files.h"

enum { SAMPLES_A_SECOND = 50, SAMPLE_DELAY = 2, LONGEST_DELAY = 0xFFFF - SAMPLE_DELAY };
enum { MOST_COLOURS = 255 }; /* one more means "as before" */

struct Gif {
    guint frames_a_second;
    guint64 frames, samples;
    Image *standing; /* the last picture, which is not yet encoded */
    guint delay;     /* its time so far */
    CGIF *encoder;
    GByteArray *bytes;
    gboolean failed;
};

Gif *gif_new(guint frames_a_second)
{
    Gif *gif = g_new0(Gif, 1);
    gif->frames_a_second = frames_a_second;
    gif->bytes = g_byte_array_new();
    return gif;
}

void gif_free(Gif *gif)
{
    g_clear_pointer(&gif->encoder, cgif_close);
    g_byte_array_unref(gif->bytes);
    g_free(gif->standing);
    g_free(gif);
}

static int keep_bytes(void *bytes, const uint8_t *more, const size_t size)
{
    g_byte_array_append(bytes, more, size);
    return 0;
}

/* Numbers the colours, taking as one those that agree in `mask`. FALSE if there are too many. */
static gboolean number_colours(const Image *picture, Colour mask, CGIF_FrameConfig *frame)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    frame->numLocalPaletteEntries = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        Colour colour = picture->pixels[i];
        gpointer key = GUINT_TO_POINTER(colour & mask), number;
        if (!g_hash_table_lookup_extended(numbers, key, NULL, &number)) {
            if (frame->numLocalPaletteEntries == MOST_COLOURS)
                return FALSE;
            const guint8 channels[] = {colour >> 16, colour >> 8, colour};
            memcpy(&frame->pLocalPalette[3 * frame->numLocalPaletteEntries], channels, 3);
            number = GUINT_TO_POINTER(frame->numLocalPaletteEntries++);
            g_hash_table_insert(numbers, key, number);
        }
        frame->pImageData[i] = GPOINTER_TO_UINT(number);
    }
    return TRUE;
}

static void encode_standing(Gif *gif)
{
    g_autoptr(Image) picture = g_steal_pointer(&gif->standing);
    if (!gif->encoder)
        gif->encoder = cgif_newgif(&(CGIF_Config){
            .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
            .width = picture->width,
            .height = picture->height,
            .pWriteFn = keep_bytes,
            .pContext = gif->bytes,
        });
    guint8 palette[3 * MOST_COLOURS] = {0};
    g_autofree guint8 *pixels = g_malloc((gsize)picture->width * picture->height);
    CGIF_FrameConfig frame = {
        .pLocalPalette = palette,
        .pImageData = pixels,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = gif->delay,
    };
    for (guint8 bits = 0xFF; !number_colours(picture, bits * 0x010101, &frame);)
        bits <<= 1;
    /* cgif 0.3 takes "as before" from beyond a table whose size is a power of two, or below 4. */
    frame.numLocalPaletteEntries = MAX(3, frame.numLocalPaletteEntries | 1);
    gif->failed |= !gif->encoder || cgif_addframe(gif->encoder, &frame) != CGIF_OK;
    gif->delay = 0;
}

void gif_add(Gif *gif, const Image *picture)
{
    if (++gif->frames * SAMPLES_A_SECOND <= gif->samples * gif->frames_a_second)
        return;
    gif->samples++;
    if (gif->standing && (gif->delay > LONGEST_DELAY || !image_equal(gif->standing, picture)))
        encode_standing(gif);
    if (!gif->standing)
        gif->standing = image_crop(picture, 0, 0, picture->width, picture->height);
    gif->delay += SAMPLE_DELAY;
}

gboolean gif_write(Gif *gif, const char *path, GError **error)
{
    encode_standing(gif);
    if (gif->failed || cgif_close(g_steal_pointer(&gif->encoder)) != CGIF_OK)
        return fail(error, place_at(path, 0),
                    "the animation could not be encoded; try a shorter replay");
    return write_bytes(path, gif->bytes->data, gif->bytes->len, error);
}
