#include "tool/targets/symbols.h"

#include "tool/link/space.h"
#include "tool/support/files.h"

/* Appends the label's line, or nothing. `detail` is as given to write_symbols. */
typedef void (*WriteLine)(GString *text, const Label *label, const char *name, guint detail);

/* Names are made plain and unique, since debuggers refuse or lose any other. */
static char *unique_name(const Label *label, GHashTable *taken)
{
    g_autofree char *plain =
        g_strconcat(label->name, label->kind == LABEL_TRAMPOLINE ? "_far" : "", NULL);
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '_');
    char *name = g_strdup(plain);
    for (guint number = 2; g_hash_table_contains(taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", plain, number);
    }
    g_hash_table_add(taken, name);
    return name;
}

static gboolean write_symbols(const Build *build, const char *suffix, WriteLine write_line,
                              guint detail, GError **error)
{
    const GArray *labels = build->cartridge->labels;
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        if (!i || label->bank != label[-1].bank || label->address != label[-1].address)
            write_line(text, label, unique_name(label, taken), detail);
    }
    g_autofree char *path = g_strconcat(build->folder, "/", build->game->name, suffix, NULL);
    return write_text(path, text->str, error);
}

/* The one-letter kinds of memory are the first Mesen's, which its successor reads too. `work_ram`
 * is the letter for the cartridge's, which depends on whether it has a battery. */
static void write_mesen(GString *text, const Label *label, const char *name, guint work_ram)
{
    enum { WORK_RAM = 0x6000 };
    if (label->kind != LABEL_RAM)
        g_string_append_printf(text, "P:%04X:%s\n", image_offset(label->bank, label->address),
                               name);
    else if (label->address < WORK_RAM)
        g_string_append_printf(text, "R:%04X:%s\n", label->address, name);
    else
        g_string_append_printf(text, "%c:%04X:%s\n", work_ram, label->address - WORK_RAM, name);
}

static void write_fceux(GString *text, const Label *label, const char *name, guint bank)
{
    if (bank == (label->kind == LABEL_RAM ? ANY_BANK : label->bank))
        g_string_append_printf(text, "$%04X#%s#\n", label->address, name);
}

gboolean write_nes_symbols(const Build *build, GError **error)
{
    for (guint bank = 0; bank < build->cartridge->bank_used->len; bank++) {
        g_autofree char *suffix = g_strdup_printf(".nes.%X.nl", bank);
        if (!write_symbols(build, suffix, write_fceux, bank, error))
            return FALSE;
    }
    return write_symbols(build, ".nes.ram.nl", write_fceux, ANY_BANK, error) &&
           write_symbols(build, ".mlb", write_mesen,
                         build_constant(build, "CW_USES_SAVES") ? 'S' : 'W', error);
}

static void write_banked(GString *text, const Label *label, const char *name,
                         G_GNUC_UNUSED guint detail)
{
    g_string_append_printf(text, "%02X:%04X %s\n", label->bank, label->address, name);
}

gboolean write_gb_symbols(const Build *build, GError **error)
{
    return write_symbols(build, ".sym", write_banked, ANY_BANK, error);
}

static void write_equate(GString *text, const Label *label, const char *name,
                         G_GNUC_UNUSED guint detail)
{
    g_string_append_printf(text, "%s: equ 0%04XH\n", name, label->address);
}

gboolean write_msx_symbols(const Build *build, GError **error)
{
    return write_symbols(build, ".sym", write_equate, ANY_BANK, error);
}
