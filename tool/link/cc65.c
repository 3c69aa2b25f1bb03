/* The 6502's tools: cc65, ca65, od65 and ld65. */
#include "tool/link/toolchain.h"
#include "tool/support/files.h"
#include "tool/support/process.h"

static gboolean assemble(G_GNUC_UNUSED Cpu cpu, const char *source, GPtrArray *includes,
                         const char *folder, const char *object, GError **error)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, "ca65");
    for (guint i = 0; includes && i < includes->len; i++)
        g_strv_builder_add_many(command, "-I", includes->pdata[i], "--bin-include-dir",
                                includes->pdata[i], NULL);
    g_strv_builder_add_many(command, "-o", object, source, NULL);
    return run_built(command, "cc65", folder, error);
}

static gboolean is_declaration(const char *line)
{
    static const char *const DIRECTIVES[] = {".fopt",   ".setcpu",    ".smart",  ".autoimport",
                                             ".case",   ".debuginfo", ".import", ".forceimport",
                                             ".export", ".macpack",   ".segment"};
    for (guint i = 0; i < G_N_ELEMENTS(DIRECTIVES); i++)
        if (g_str_has_prefix(line, DIRECTIVES[i]))
            return TRUE;
    return FALSE;
}

/* cc65 pushes a byte or two within one statement, never across a call. */
static guint measure_stack(G_GNUC_UNUSED char **lines)
{
    return 2;
}

static gboolean inspect(const char *folder, PortFile *file, GError **error)
{
    const char *command[] = {"od65",           "--dump-segsize", "--dump-imports",
                             "--dump-exports", file->object,     NULL};
    g_autofree char *output = NULL;
    if (!run_program(command, "cc65", folder, &output, error))
        return FALSE;
    const struct {
        const char *name;
        guint *size;
    } segments[] = {{"CODE", &file->code},     {"RODATA", &file->constants},
                    {"TABLES", &file->tables}, {"FAST", &file->fast},
                    {"ZEROPAGE", &file->fast}, {"PAGES", &file->pages},
                    {"BSS", &file->variables}, {"DATA", &file->variables}};
    g_auto(GStrv) lines = g_strsplit_set(output, "\n", -1);
    GPtrArray *names = file->imports;
    for (char **line = lines; *line; line++) {
        char *key = g_strstrip(*line), *value = strchr(key, ':');
        if (!value)
            continue;
        *value++ = '\0';
        if (g_str_equal(key, "Exports"))
            names = file->exports;
        else if (g_str_equal(key, "Name"))
            g_ptr_array_add(names, g_strdup(g_strstrip(g_strdelimit(value, "\"", ' '))));
        for (guint i = 0; i < G_N_ELEMENTS(segments); i++)
            if (g_str_equal(key, segments[i].name))
                *segments[i].size += g_ascii_strtoull(value, NULL, 10);
    }
    return TRUE;
}

/* Code shrinks where an address turns out to be on the zero page, so it is padded. */
static void write_routine(G_GNUC_UNUSED const Link *link, const Routine *routine, const char *code,
                          GString *out)
{
    g_string_append_printf(out, ".org %u\n%s.res %u - *, 255\n", routine->spot.address, code,
                           routine->spot.address + routine->size);
}

static GBytes *read_output(const Link *link, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(link->folder, name, NULL);
    return read_bytes(path, error);
}

static gboolean copy_to_home(const Link *link, const char *name, guint address, guint8 *image,
                             GError **error)
{
    g_autoptr(GBytes) bytes = read_output(link, name, error);
    if (bytes)
        memcpy(image + image_offset(link->home_bank, address), g_bytes_get_data(bytes, NULL),
               g_bytes_get_size(bytes));
    return bytes != NULL;
}

static gboolean copy_routines(const Link *link, guint8 *image, GError **error)
{
    g_autoptr(GBytes) bytes = read_output(link, "game.bin", error);
    for (guint i = 0, at = 0; bytes && i < link->routines->len; i++) {
        const Routine *routine = link->routines->pdata[i];
        gconstpointer code = g_bytes_get_region(bytes, 1, at, routine->size);
        g_assert(code);
        memcpy(image + image_offset(routine->spot.bank, routine->spot.address), code,
               routine->size);
        at += routine->size;
    }
    return bytes != NULL;
}

static void define(GStrvBuilder *command, const char *name, guint value)
{
    g_autofree char *definition = g_strdup_printf("%s=%u", name, value);
    g_strv_builder_add_many(command, "-D", definition, NULL);
}

static gboolean link_objects(Link *link, guint8 *image, GError **error)
{
    const Board *board = link->board;
    g_autofree char *script = resource_path("ports/linked/6502.cfg");
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, "ld65");
    define(command, "FAST_START", link->port_fast.start);
    define(command, "RAM_START", link->port_ram.start);
    define(command, "HEADER_START", board->header.start);
    define(command, "HEADER_SIZE", span_size(board->header));
    define(command, "HOME_START", link->port_home.start);
    g_strv_builder_add_many(command, "-C", script, "-Ln", "game.labels", "game.o", NULL);
    for (guint i = 0; i < link->port_files->len; i++)
        g_strv_builder_add(command, ((PortFile *)link->port_files->pdata[i])->object);
    g_strv_builder_add(command, "none.lib");
    if (!run_built(command, "cc65", link->folder, error) ||
        !read_labels(link, "game.labels", "^al (?<address>\\w+) \\.(?<name>\\w+)$", error))
        return FALSE;
    return !image || (copy_to_home(link, "header.bin", board->header.start, image, error) &&
                      copy_to_home(link, "home.bin", link->port_home.start, image, error) &&
                      copy_routines(link, image, error));
}

const Toolchain CC65_TOOLCHAIN = {
    .compiler = "cc65",
    .object_suffix = ".o",
    .export_directive = ".export",
    .import_directive = "require",
    .call_opcode = 0x20,
    .trampoline_stack = 3,
    .library_stack = 10,
    .is_declaration = is_declaration,
    .measure_stack = measure_stack,
    .assemble = assemble,
    .inspect = inspect,
    .write_routine = write_routine,
    .link = link_objects,
};
