/* The bytes that the tool writes itself: constants, initial values, trampolines and assets. */
#include "tool/link/toolchain.h"

enum { LONGEST_RUN = 255, RUN_HEAD = 3 };

/* A global's bytes. Until all is `placed`, the addresses in them are stood in for by $FFFF. */
static guint8 *global_bytes(const Link *link, const Global *global, gboolean placed)
{
    guint8 *bytes = g_memdup2(global->bytes, global->size);
    for (guint i = 0; i < global->relocations->len; i++) {
        const Relocation *relocation = &g_array_index(global->relocations, Relocation, i);
        guint address =
            placed ? symbol_address(link, relocation->target) + relocation->addend : ~0U;
        bytes[relocation->offset] = address & 0xFF;
        bytes[relocation->offset + 1] = address >> 8 & 0xFF;
    }
    return bytes;
}

/* RAM starts as zeroes, so the runs that cw_prepare copies leave out long stretches of them. */
static void add_runs(Link *link, const Datum *datum, gboolean placed)
{
    const Global *global = datum->global;
    g_autofree guint8 *shape = global_bytes(link, global, FALSE);
    g_autofree guint8 *bytes = global_bytes(link, global, placed);
    for (guint start = 0, end; start < global->size; start = end) {
        end = start + 1;
        if (!shape[start])
            continue;
        for (guint i = end; i < MIN(global->size, start + LONGEST_RUN) && i <= end + RUN_HEAD; i++)
            if (shape[i])
                end = i + 1;
        asset_byte(link->initial_values, end - start);
        asset_word(link->initial_values,
                   placed ? symbol_address(link, &global->symbol) + start : 0);
        asset_bytes(link->initial_values, bytes + start, end - start);
    }
}

void write_initial_values(Link *link, gboolean placed)
{
    g_byte_array_set_size(link->initial_values->bytes, 0);
    for (guint i = 0; i < link->data->len; i++)
        if (!((Datum *)link->data->pdata[i])->in_rom)
            add_runs(link, link->data->pdata[i], placed);
    asset_byte(link->initial_values, 0);
}

void link_write_data(Link *link)
{
    guint8 *image = link->cartridge->rom->data;
    write_initial_values(link, TRUE);
    assets_write(link->assets, image);
    for (guint i = 0; i < link->data->len; i++) {
        const Datum *datum = link->data->pdata[i];
        if (!datum->in_rom || !datum->global->size)
            continue;
        g_autofree guint8 *bytes = global_bytes(link, datum->global, TRUE);
        for (guint j = 0; j < datum->copies->len; j++) {
            const Spot *copy = &g_array_index(datum->copies, Spot, j);
            memcpy(image + image_offset(copy->bank, copy->address), bytes, datum->global->size);
        }
    }
    guint far_call = GPOINTER_TO_UINT(g_hash_table_lookup(link->labels, "cw_far_call"));
    for (guint i = 0; i < link->routines->len; i++) {
        const Routine *routine = link->routines->pdata[i];
        Spot spot = routine->spot;
        guint8 code[TRAMPOLINE_SIZE] = {toolchain_for(link->board->cpu)->call_opcode,
                                        far_call & 0xFF,
                                        far_call >> 8,
                                        spot.bank,
                                        spot.address & 0xFF,
                                        spot.address >> 8};
        if (routine->far)
            memcpy(image + image_offset(link->home_bank, routine->trampoline), code, sizeof code);
    }
}
