/* The work of the console's own assembler and linker.
 *
 * They run twice. The first time the game is only the names that it gives to assembly and those
 * that it takes from the compiler's library, which shows how much room assembly and library need.
 */
#include "tool/link/toolchain.h"
#include "tool/support/files.h"
#include "tool/support/process.h"

static gboolean assemble_file(gpointer item, gpointer context, GError **error)
{
    PortFile *file = item;
    const Link *link = context;
    const Toolchain *toolchain = toolchain_for(link->board->cpu);
    g_autofree char *source = g_canonicalize_filename(file->place.file, NULL);
    g_autoptr(GPtrArray) includes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(includes, g_path_get_dirname(source));
    const GPtrArray *folders = link->parts->assembly_folders;
    for (guint i = 0; folders && i < folders->len; i++)
        g_ptr_array_add(includes, g_canonicalize_filename(folders->pdata[i], NULL));
    return toolchain->assemble(link->board->cpu, source, includes, link->folder, file->object,
                               error) &&
           toolchain->inspect(link->folder, file, error);
}

gboolean link_assemble_port(Link *link, GError **error)
{
    const char *suffix = toolchain_for(link->board->cpu)->object_suffix;
    for (guint i = 0; i < link->parts->assembly->len; i++)
        g_ptr_array_add(link->port_files,
                        port_file_new(place_at(link->parts->assembly->pdata[i], 0),
                                      g_strdup_printf("port%u%s", i, suffix)));
    if (!run_jobs(link->port_files, assemble_file, link, error))
        return FALSE;
    for (guint i = 0; i < link->port_files->len; i++) {
        const PortFile *file = link->port_files->pdata[i];
        Span header = link->board->header, absolute = file->absolute;
        if (absolute.end && (absolute.start < header.start || absolute.end > header.end))
            return fail(error, file->place,
                        "this puts bytes from $%04X to $%04X, and the header is only $%04X to "
                        "$%04X; move the rest to _CODE",
                        absolute.start, absolute.end - 1, header.start, header.end - 1);
        for (guint j = 0; j < file->imports->len; j++)
            g_hash_table_add(link->wanted, file->imports->pdata[j]);
    }
    return TRUE;
}

static GList *sorted_keys(GHashTable *table)
{
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

/* The start of the game's assembly. Addresses are 0 until all is `placed`. */
static GString *open_game(const Link *link, gboolean placed)
{
    static const char *const RUNTIMES[] = {
        [CPU_6502] = "6502.s", [CPU_SM83] = "sm83.s", [CPU_Z80] = "z80.s"};
    const Toolchain *toolchain = toolchain_for(link->board->cpu);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "FIRST_BANK = %u\nINITIAL_BANK = %u\nINITIAL_VALUES = %u\n",
                           first_bank(link), link->initial_values->bank,
                           link->initial_values->address);
    g_autoptr(GList) wanted = sorted_keys(link->wanted);
    for (const GList *item = wanted; item; item = item->next) {
        const char *text = item->data;
        const Name *name = g_hash_table_lookup(link->names, text);
        if (name)
            g_string_append_printf(out, "%s %s\n%s = %u\n", toolchain->export_directive, text, text,
                                   placed ? name_address(link, name, NULL) : 0);
    }
    g_string_append_printf(out, ".include \"%s\"\n", RUNTIMES[link->board->cpu]);
    return out;
}

static gboolean link_game(Link *link, const char *text, guint8 *image, GError **error)
{
    const Toolchain *toolchain = toolchain_for(link->board->cpu);
    g_autofree char *path = g_build_filename(link->folder, "game.s", NULL);
    g_autofree char *object = g_strconcat("game", toolchain->object_suffix, NULL);
    g_autoptr(GPtrArray) includes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(includes, resource_path("ports/linked"));
    return write_text(path, text, error) &&
           toolchain->assemble(link->board->cpu, "game.s", includes, link->folder, object, error) &&
           toolchain->link(link, image, error);
}

static guint label(const Link *link, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(link->labels, name));
}

static gboolean check_port(const Link *link, GError **error)
{
    guint end = home_span(link->board).end;
    return (link->port_home.end <= end || fail_home_full(link, link->port_home.end - end, error)) &&
           check_port_ram(link, error);
}

/* The port files' own sizes are checked first, since a linker has only riddles for an overflow. */
static void estimate_port(Link *link)
{
    const Board *board = link->board;
    PortFile sum = {0};
    for (guint i = 0; i < link->port_files->len; i++) {
        const PortFile *file = link->port_files->pdata[i];
        sum.code += file->code + file->constants;
        sum.tables += file->tables;
        sum.fast += file->fast;
        sum.pages += file->pages;
        sum.variables += file->variables;
    }
    guint home = sum.tables ? page_up(home_span(board).start) : home_span(board).start;
    guint ram = sum.pages ? page_up(board->ram.start) : board->ram.start;
    link->port_home = (Span){home, home + sum.tables + sum.code};
    link->port_ram = (Span){ram, ram + sum.pages + sum.variables};
    link->port_fast = (Span){board->fast.start, board->fast.start};
    (span_size(board->fast) ? &link->port_fast : &link->port_ram)->end += sum.fast;
}

/* Brings in what the functions need of the library, whether or not their code follows. */
static void name_library(const Link *link, GString *out)
{
    g_autoptr(GHashTable) foreign = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < link->routines->len; i++)
        for (char **name = ((Routine *)link->routines->pdata[i])->imports; *name; name++)
            if (!g_hash_table_contains(link->names, *name))
                g_hash_table_add(foreign, *name);
    g_autoptr(GList) names = sorted_keys(foreign);
    for (const GList *item = names; item; item = item->next)
        g_string_append_printf(out, "%s %s\n", toolchain_for(link->board->cpu)->import_directive,
                               (char *)item->data);
}

gboolean link_measure_port(Link *link, GError **error)
{
    estimate_port(link);
    g_autoptr(GString) game = open_game(link, FALSE);
    name_library(link, game);
    if (!check_port(link, error) || !link_game(link, game->str, NULL, error))
        return FALSE;
    link->port_home.end = label(link, "cw_home_end");
    link->port_ram.end = label(link, "cw_ram_end");
    (span_size(link->board->fast) ? &link->port_fast : &link->port_ram)->end =
        label(link, "cw_fast_end");
    return check_port(link, error);
}

/* A routine's assembly, with addresses for names. Functions are named for their addresses, which
 * are noted in `entries` and defined last: ca65 takes a branch to a known address to be a short
 * one. */
static GString *bind_names(const Link *link, const Routine *routine, GHashTable *entries)
{
    GString *out = g_string_new(NULL);
    for (const char *text = routine->assembly; *text;) {
        gsize length = 0;
        while (g_ascii_isalnum(text[length]) || text[length] == '_')
            length++;
        length = MAX(length, 1);
        g_autofree char *word = *text == '_' ? g_strndup(text, length) : NULL;
        const Name *name = word ? g_hash_table_lookup(link->names, word) : NULL;
        if (!name) {
            g_string_append_len(out, text, (gssize)length);
        } else if (name->kind == NAME_BODY) {
            g_string_append_printf(out, "cw_body%s", word);
        } else if (name->kind == NAME_CALL) {
            char *address = g_strdup_printf("%u", name_address(link, name, routine));
            g_string_append_printf(out, "cw_at_%s", address);
            g_hash_table_add(entries, address);
        } else {
            g_string_append_printf(out, "%u", name_address(link, name, routine));
        }
        text += length;
    }
    return out;
}

gboolean link_code(Link *link, GError **error)
{
    g_autoptr(GString) game = open_game(link, TRUE);
    g_autoptr(GHashTable) entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    name_library(link, game);
    for (guint i = 0; i < link->routines->len; i++) {
        const Routine *routine = link->routines->pdata[i];
        g_autoptr(GString) code = bind_names(link, routine, entries);
        toolchain_for(link->board->cpu)->write_routine(link, routine, code->str, game);
    }
    g_autoptr(GList) addresses = sorted_keys(entries);
    for (const GList *item = addresses; item; item = item->next)
        g_string_append_printf(game, "cw_at_%s = %s\n", (char *)item->data, (char *)item->data);
    if (!link_game(link, game->str, link->cartridge->rom->data, error))
        return FALSE;
    g_assert(label(link, "cw_home_end") == link->port_home.end);
    return TRUE;
}
