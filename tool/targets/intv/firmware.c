/* The console's own two ROMs, for an emulator: the user's copies of Mattel's, or else ours. Our
 * GROM has the engine's font where Mattel's has its own. */
#include "tool/import/png.h"
#include "tool/support/files.h"
#include "tool/targets/intv/intv.h"

enum { EXEC = 0x1000, EXEC_BYTES = 0x2000, GROM_BYTES = 0x800, SIDE = 8, LETTERS = '~' - ' ' + 1 };

#define EXEC_SETTING "CARTWRIGHT_INTV_EXEC"

static GBytes *own_exec(GError **error)
{
    g_autofree char *path = resource_path("ports/intv/boot/exec.s");
    g_autofree guint16 *cells = cp1610_assemble_alone(path, error);
    for (guint i = EXEC; cells && i < EXEC + EXEC_BYTES / 2; i++)
        cells[i] = GUINT16_TO_BE(cells[i]);
    return cells ? g_bytes_new(cells + EXEC, EXEC_BYTES) : NULL;
}

static GBytes *own_grom(GError **error)
{
    g_autofree char *path = resource_path("engine/font.png");
    g_autoptr(Image) font = read_png(path, error);
    guint8 lines[GROM_BYTES] = {0};
    for (int i = 0; font && i < LETTERS * SIDE * SIDE; i++) {
        int letter = i / (SIDE * SIDE), across = font->width / SIDE;
        Colour pixel = image_get(font, letter % across * SIDE + i % SIDE,
                                 letter / across * SIDE + i / SIDE % SIDE);
        lines[i / SIDE] = lines[i / SIDE] << 1 | pixel >> 31;
    }
    return font ? g_bytes_new(lines, sizeof lines) : NULL;
}

static gboolean write_one(const char *folder, const char *name, const char *setting, gsize size,
                          GBytes *(*own)(GError **), GError **error)
{
    const char *given = g_getenv(setting);
    g_autoptr(GBytes) bytes = given && *given ? read_bytes(given, error) : own(error);
    if (!bytes)
        return FALSE;
    if (g_bytes_get_size(bytes) != size)
        return fail(error, place_at(given, 0),
                    "this has %zu bytes, and that ROM has %zu; set %s to another file, or unset it",
                    g_bytes_get_size(bytes), size, setting);
    g_autofree char *path = g_build_filename(folder, "intv", name, NULL);
    return write_bytes(path, g_bytes_get_data(bytes, NULL), size, error);
}

gboolean intv_write_firmware(const char *folder, GError **error)
{
    return write_one(folder, "exec.bin", EXEC_SETTING, EXEC_BYTES, own_exec, error) &&
           write_one(folder, "ro-3-9503-003.u21", "CARTWRIGHT_INTV_GROM", GROM_BYTES, own_grom,
                     error);
}

gboolean intv_has_own_exec(void)
{
    const char *given = g_getenv(EXEC_SETTING);
    return !given || !*given;
}
