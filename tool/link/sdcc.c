/* The SM83's and the Z80's tools: sdcc, sdas and sdld. */
#include "tool/link/toolchain.h"
#include "tool/support/files.h"

#define ABSOLUTE "flags 8 addr " /* how an object marks an area that has its own address */

static gboolean is_declaration(const char *line)
{
    return g_str_has_prefix(line, ".module") || g_str_has_prefix(line, ".optsdcc") ||
           g_str_has_prefix(line, ".globl") || g_str_has_prefix(line, ".area");
}

/* What an instruction, written with no spaces, adds to the stack. `loaded` remembers the last
 * constant in HL or IY, through which SDCC moves the stack pointer by more than a few bytes. */
static int stack_change(const char *code, int *loaded)
{
    const char *constant = strchr(code, '#');
    int value = constant ? (int)g_ascii_strtoll(constant + 1, NULL, 0) : 0;
    if (g_str_has_prefix(code, "ldhl,#") || g_str_has_prefix(code, "ldiy,#") ||
        g_str_has_prefix(code, "ldhlsp,#"))
        *loaded = value;
    if (g_str_has_prefix(code, "push") || g_str_equal(code, "call___sdcc_enter_ix"))
        return 2;
    if (g_str_has_prefix(code, "pop"))
        return -2;
    if (g_str_has_prefix(code, "addsp,#"))
        return -value;
    if (g_str_equal(code, "ldsp,hl") || g_str_equal(code, "ldsp,iy"))
        return -(gint16)*loaded;
    return g_str_equal(code, "decsp") - g_str_equal(code, "incsp");
}

/* Reads straight through. What follows a label may be reached from before an epilogue, so there the
 * depth is at least what it was at the deepest jump so far. */
static guint measure_stack(char **lines)
{
    int depth = 0, deepest = 0, at_jumps = 0, loaded = 0;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit_set(*line, " \t", -1);
        g_autofree char *code = g_strjoinv("", words);
        if (g_str_has_suffix(code, ":"))
            depth = MAX(depth, at_jumps);
        else if (code[0] == 'j' || g_str_has_prefix(code, "djnz"))
            at_jumps = MAX(at_jumps, depth);
        depth += stack_change(code, &loaded);
        deepest = MAX(deepest, depth);
    }
    return 2 + deepest;
}

static gboolean assemble(Cpu cpu, const char *source, GPtrArray *includes, const char *folder,
                         const char *object, GError **error)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, cpu == CPU_SM83 ? "sdasgb" : "sdasz80");
    for (guint i = 0; includes && i < includes->len; i++) {
        g_autofree char *option = g_strconcat("-I", includes->pdata[i], NULL);
        g_strv_builder_add(command, option);
    }
    g_strv_builder_add_many(command, "-g", "-o", object, source, NULL);
    return run_built(command, "sdcc", folder, error);
}

/* An object is text. "A name size 1F ..." declares an area, and "S name Ref0000" or
 * "S name Def0000" a symbol. sdld cannot align, so the paged areas are made whole pages here. */
static gboolean inspect(const char *folder, PortFile *file, GError **error)
{
    g_auto(GStrv) lines = read_lines(folder, file->object, error);
    if (!lines)
        return FALSE;
    const struct {
        const char *name;
        guint *size;
        gboolean paged;
    } areas[] = {{"_CODE", &file->code, FALSE},
                 {"_TABLES", &file->tables, TRUE},
                 {"_FAST", &file->fast, FALSE},
                 {"_PAGES", &file->pages, TRUE},
                 {"_DATA", &file->variables, FALSE}};
    for (char **line = lines; *line; line++) {
        if (**line != 'A' && **line != 'S')
            continue;
        g_auto(GStrv) words = g_strsplit(*line, " ", 5);
        if (**line == 'S') {
            g_ptr_array_add(words[2][0] == 'R' ? file->imports : file->exports, g_strdup(words[1]));
            continue;
        }
        guint size = g_ascii_strtoull(words[3], NULL, 16), i = 0;
        while (i < G_N_ELEMENTS(areas) && !g_str_equal(words[1], areas[i].name))
            i++;
        if (size && g_str_has_prefix(words[4], ABSOLUTE)) {
            guint start = g_ascii_strtoull(words[4] + strlen(ABSOLUTE), NULL, 16);
            file->absolute.start = file->absolute.end ? MIN(file->absolute.start, start) : start;
            file->absolute.end = MAX(file->absolute.end, start + size);
        } else if (size && i == G_N_ELEMENTS(areas)) {
            return fail(error, file->place,
                        "there is no area %s; use _CODE, _TABLES, _FAST, _PAGES or _DATA",
                        words[1]);
        }
        if (i == G_N_ELEMENTS(areas))
            continue;
        *areas[i].size = areas[i].paged ? page_up(size) : size;
        g_free(*line);
        *line = g_strdup_printf("A %s size %X %s", words[1], *areas[i].size, words[4]);
    }
    g_autofree char *path = g_build_filename(folder, file->object, NULL);
    g_autofree char *text = g_strjoinv("\n", lines);
    return write_text(path, text, error);
}

/* An address has a third byte, which is the bank, numbered so that home is 0. */
static void write_routine(const Link *link, const Routine *routine, const char *code, GString *out)
{
    guint bank = routine->spot.bank ^ link->home_bank;
    g_string_append_printf(out, ".org %u\n%s", bank << 16 | routine->spot.address, code);
}

static guint hex_byte(const char *record, guint index)
{
    return g_ascii_xdigit_value(record[1 + 2 * index]) << 4 |
           g_ascii_xdigit_value(record[2 + 2 * index]);
}

/* Intel HEX: a count, an address, a type and the bytes. Type 4 gives the address's upper half. */
static gboolean read_image(const Link *link, guint8 *image, GError **error)
{
    g_auto(GStrv) lines = read_lines(link->folder, "game.ihx", error);
    const Board *board = link->board;
    guint upper = 0;
    for (char **line = lines; line && *line && **line == ':'; line++) {
        guint address = hex_byte(*line, 1) << 8 | hex_byte(*line, 2), type = hex_byte(*line, 3);
        if (type == 4)
            upper = hex_byte(*line, 5);
        for (guint i = 0; type == 0 && i < hex_byte(*line, 0); i++, address++) {
            if (!upper && address - board->home >= BANK_SIZE)
                return fail(error, NOWHERE,
                            "assembly puts a byte at $%04X, outside the ROM of %s; reserve "
                            "variables with .ds",
                            address, board->name);
            image[image_offset(upper ^ link->home_bank, address)] = hex_byte(*line, 4 + i);
        }
    }
    return lines != NULL;
}

static void set_base(GStrvBuilder *command, const char *area, guint address)
{
    g_autofree char *definition = g_strdup_printf("%s=0x%X", area, address);
    g_strv_builder_add_many(command, "-b", definition, NULL);
}

static gboolean link_objects(Link *link, guint8 *image, GError **error)
{
    gboolean sm83 = link->board->cpu == CPU_SM83;
    guint tables = 0, pages = 0;
    for (guint i = 0; i < link->port_files->len; i++) {
        tables += ((PortFile *)link->port_files->pdata[i])->tables;
        pages += ((PortFile *)link->port_files->pdata[i])->pages;
    }
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    /* sdldgb drops the third byte of an address, and the objects have one format. */
    g_strv_builder_add_many(command, "sdldz80", "-n", "-j", "-i", "game.ihx", NULL);
    set_base(command, "_TABLES", link->port_home.start);
    set_base(command, "_CODE", link->port_home.start + tables);
    set_base(command, "_PAGES", link->port_ram.start);
    set_base(command, "_DATA", link->port_ram.start + pages);
    if (span_size(link->board->fast))
        set_base(command, "_FAST", link->port_fast.start);
    g_strv_builder_add_many(command, "-k",
                            sm83 ? "/usr/share/sdcc/lib/sm83" : "/usr/share/sdcc/lib/z80", "-l",
                            sm83 ? "sm83" : "z80", "game.rel", NULL);
    for (guint i = 0; i < link->port_files->len; i++)
        g_strv_builder_add(command, ((PortFile *)link->port_files->pdata[i])->object);
    return run_built(command, "sdcc", link->folder, error) &&
           read_labels(link, "game.noi", "^DEF (?<name>\\w+) 0x(?<address>\\w+)$", error) &&
           (!image || read_image(link, image, error));
}

const Toolchain SDCC_TOOLCHAIN = {
    .compiler = "sdcc",
    .object_suffix = ".rel",
    .export_directive = ".globl",
    .import_directive = ".globl",
    .call_opcode = 0xCD,
    .trampoline_stack = 4,
    .library_stack = 16,
    .is_declaration = is_declaration,
    .measure_stack = measure_stack,
    .assemble = assemble,
    .inspect = inspect,
    .write_routine = write_routine,
    .link = link_objects,
};
