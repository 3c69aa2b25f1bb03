#include "tool/convert/loss.h"

static void consider(Loss *loss, float amount, int x, int y)
{
    loss->total += amount;
    if (amount > loss->worst) {
        loss->worst = amount;
        loss->x = x;
        loss->y = y;
    }
}

void loss_add_pixel(Loss *loss, float amount, int x, int y)
{
    loss->pixels++;
    loss->changed += amount > 0;
    consider(loss, amount, x, y);
}

void loss_add_part(Loss *loss, const Loss *part, int x, int y)
{
    loss->pixels += part->pixels;
    loss->changed += part->changed;
    consider(loss, part->total, x + part->x, y + part->y);
}

char *loss_describe(const Loss *loss, const char *console)
{
    double share = 100.0 * loss->changed / loss->pixels;
    return g_strdup_printf("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                           " pixels (%s%.1f%%) change on %s, the worst at %d, %d",
                           loss->changed, loss->pixels, share < 0.1 ? "under " : "",
                           MAX(share, 0.1), console, loss->x, loss->y);
}

Colour loss_mark(Colour shown, gboolean changed)
{
    guint grey = ((shown >> 16 & 255) + 2 * (shown >> 8 & 255) + (shown & 255)) / 8;
    return changed ? 0xFFFF00FF : 0xFF000000 | grey * 0x010101;
}

char *loss_keep_picture(const Art *art, const char *sort, const char *name, const Image *picture)
{
    if (!art->changes_folder || !picture)
        return g_strdup("");
    g_autofree char *file = g_strdelimit(g_strdup_printf("%s-%s.png", sort, name), "/", '_');
    g_autofree char *path = g_build_filename(art->changes_folder, file, NULL);
    return art->save_picture(picture, path, NULL) ? g_strdup_printf(" (marked in %s)", path)
                                                  : g_strdup("");
}
