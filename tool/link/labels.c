/* The names in a finished cartridge. */
#include "tool/link/toolchain.h"

static void add(const Link *link, const Symbol *symbol, LabelKind kind, Spot spot, guint size)
{
    const char *file = symbol->place.file;
    Label label = {.name = intern(symbol->source_name),
                   .place = symbol->place,
                   .kind = kind,
                   .ours = !file || ships_with_tool(file),
                   .bank = kind == LABEL_RAM ? 0 : spot.bank,
                   .address = spot.address,
                   .size = size};
    g_array_append_val(link->cartridge->labels, label);
}

/* Assembly is called from C by a name with an underscore, and from assembly in home. */
static gboolean is_called(const Link *link, const char *name, guint address)
{
    const guint8 call[] = {toolchain_for(link->board->cpu)->call_opcode, address & 0xFF,
                           address >> 8};
    for (guint i = 0; *name == '_' && i < link->program->functions->len; i++)
        if (g_str_equal(((Symbol *)link->program->functions->pdata[i])->name, name + 1))
            return TRUE;
    const guint8 *home = link->cartridge->rom->data + (gsize)link->home_bank * BANK_SIZE;
    return memmem(home + link->port_home.start - link->board->home, span_size(link->port_home),
                  call, sizeof call) != NULL;
}

static void add_port_file(const Link *link, const PortFile *file)
{
    for (guint i = 0; i < file->exports->len; i++) {
        char *name = file->exports->pdata[i];
        gpointer found;
        if (g_str_has_prefix(name, "CW_") ||
            !g_hash_table_lookup_extended(link->labels, name, NULL, &found))
            continue;
        Spot spot = {link->home_bank, GPOINTER_TO_UINT(found)};
        LabelKind kind = spot.address - link->board->home >= BANK_SIZE ? LABEL_RAM
                         : is_called(link, name, spot.address)         ? LABEL_ROUTINE
                                                                       : LABEL_ROM;
        add(link, &(Symbol){.source_name = name + (*name == '_'), .place = file->place}, kind, spot,
            0);
    }
}

static int by_address(gconstpointer a, gconstpointer b)
{
    const Label *first = a, *second = b;
    if (first->bank != second->bank)
        return (int)first->bank - (int)second->bank;
    if (first->address != second->address)
        return (int)first->address - (int)second->address;
    return first->kind != second->kind ? (int)first->kind - (int)second->kind
                                       : strcmp(first->name, second->name);
}

void list_labels(const Link *link)
{
    for (guint i = 0; i < link->routines->len; i++) {
        const Routine *routine = link->routines->pdata[i];
        const Symbol *symbol = &routine->function->symbol;
        add(link, symbol, LABEL_ROUTINE, routine->spot, routine->size);
        if (routine->far)
            add(link, symbol, LABEL_TRAMPOLINE, (Spot){link->home_bank, routine->trampoline},
                TRAMPOLINE_SIZE);
    }
    for (guint i = 0; i < link->data->len; i++) {
        const Datum *datum = link->data->pdata[i];
        for (guint j = 0; j < datum->copies->len; j++)
            add(link, &datum->global->symbol, datum->in_rom ? LABEL_ROM : LABEL_RAM,
                g_array_index(datum->copies, Spot, j), datum->global->size);
    }
    for (guint i = 0; i < link->parts->assets->len; i++) {
        const Asset *asset = link->parts->assets->pdata[i];
        if (asset->symbol)
            add(link, &(Symbol){.source_name = asset->symbol}, LABEL_ROM,
                (Spot){asset->bank, asset->address}, asset->bytes->len);
    }
    for (guint i = 0; i < link->port_files->len; i++)
        add_port_file(link, link->port_files->pdata[i]);
    g_array_sort(link->cartridge->labels, by_address);
}
