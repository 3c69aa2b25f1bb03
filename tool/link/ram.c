/* Addresses in RAM: the port's variables, the scratch area, the frames and C's variables. */
#include "tool/link/link.h"

typedef enum { MEMORY_RAM, MEMORY_FAST } Memory; /* which serve as the space's banks */

static Memory memory_of(const Link *link, const Datum *datum)
{
    gboolean fast = g_strcmp0(datum->global->section, "fast") == 0;
    return fast && span_size(link->board->fast) ? MEMORY_FAST : MEMORY_RAM;
}

static gboolean fail_full(const Link *link, Memory memory, guint limit, guint excess,
                          GError **error)
{
    g_autoptr(GArray) users = users_new();
    for (guint i = 0; i < link->data->len; i++) {
        const Datum *datum = link->data->pdata[i];
        const Symbol *symbol = &datum->global->symbol;
        if (!datum->in_rom && memory_of(link, datum) == memory)
            users_add(users, symbol->place, datum->global->size, "'%s'", symbol->source_name);
    }
    for (guint i = 0; memory == MEMORY_RAM && i < link->routines->len; i++) {
        const Routine *routine = link->routines->pdata[i];
        const Symbol *symbol = &routine->function->symbol;
        users_add(users, symbol->place, routine->frame_size, "the locals of '%s'",
                  symbol->source_name);
    }
    for (guint i = 0; i < link->port_files->len; i++) {
        const PortFile *file = link->port_files->pdata[i];
        g_autofree char *name = g_path_get_basename(file->place.file);
        users_add(users, file->place,
                  memory == MEMORY_FAST ? file->fast : file->pages + file->variables, "%s", name);
    }
    g_autofree char *what = g_strdup_printf(
        "the %sRAM of %s is full", memory == MEMORY_FAST ? "fast " : "", link->board->name);
    return fail_overflow(error, NOWHERE, what, limit, excess, users,
                         memory == MEMORY_FAST
                             ? "make some of them ordinary variables"
                             : "shrink them, or make tables that never change const");
}

gboolean check_port_ram(const Link *link, GError **error)
{
    const Board *board = link->board;
    if (link->port_fast.end > board->fast.end)
        return fail_full(link, MEMORY_FAST, span_size(board->fast),
                         link->port_fast.end - board->fast.end, error);
    if (link->port_ram.end > board->ram.end)
        return fail_full(link, MEMORY_RAM, span_size(board->ram),
                         link->port_ram.end - board->ram.end, error);
    return TRUE;
}

typedef struct {
    Space *space;
    guint missing[2]; /* bytes that found no place, by Memory */
} Ram;

static guint take(Ram *ram, Memory memory, guint size, guint align)
{
    Spot spot = {0, 0};
    if (size && !space_take(ram->space, memory, size, align, &spot))
        ram->missing[memory] += size;
    return spot.address;
}

static int largest_first(gconstpointer a, gconstpointer b)
{
    return (int)(*(Datum *const *)b)->global->size - (int)(*(Datum *const *)a)->global->size;
}

static void place_variables(Link *link, Ram *ram, Memory memory)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_ptr_array_extend(order, link->data, NULL, NULL);
    g_ptr_array_sort(order, largest_first);
    for (guint i = 0; i < order->len; i++) {
        Datum *datum = order->pdata[i];
        if (datum->in_rom || datum->copies->len || memory_of(link, datum) != memory)
            continue;
        Spot spot = {0, take(ram, memory, MAX(datum->global->size, 1), alignment_of(datum))};
        g_array_append_val(datum->copies, spot);
    }
}

/* The frames with the lowest offsets, which are the innermost, get `spare` bytes of fast RAM. */
static void place_frames(Link *link, Ram *ram, guint spare)
{
    guint fast_end = 0, start = G_MAXUINT, end = 0;
    for (guint i = 0; i < link->routines->len; i++) {
        const Routine *routine = link->routines->pdata[i];
        guint frame_end = routine->frame + routine->frame_size;
        if (frame_end <= spare) {
            fast_end = MAX(fast_end, frame_end);
        } else {
            start = MIN(start, routine->frame);
            end = MAX(end, frame_end);
        }
    }
    guint fast = take(ram, MEMORY_FAST, fast_end, 1);
    guint rest = end ? take(ram, MEMORY_RAM, end - start, 1) - start : 0;
    for (guint i = 0; i < link->routines->len; i++) {
        Routine *routine = link->routines->pdata[i];
        routine->frame += routine->frame + routine->frame_size <= spare ? fast : rest;
    }
}

static int busiest_first(gconstpointer a, gconstpointer b)
{
    const Datum *first = *(Datum *const *)a, *second = *(Datum *const *)b;
    return (second->heat > first->heat) - (second->heat < first->heat);
}

/* What is left of fast RAM goes to the scalars that C alone names, the busiest first. */
static void hasten_scalars(Link *link, Ram *ram)
{
    for (guint i = 0; i < link->routines->len; i++) {
        const Routine *routine = link->routines->pdata[i];
        for (guint j = 0; j < routine->function->globals->len; j++) {
            Datum *datum = g_hash_table_lookup(link->things, routine->function->globals->pdata[j]);
            if (datum)
                datum->heat += routine->heat;
        }
    }
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_ptr_array_extend(order, link->data, NULL, NULL);
    g_ptr_array_sort(order, busiest_first);
    for (guint i = 0; i < order->len; i++) {
        Datum *datum = order->pdata[i];
        const Global *global = datum->global;
        Spot spot;
        if (datum->in_rom || datum->copies->len || global->size > 2 || global->symbol.used ||
            wanted_by_assembly(link, &global->symbol) ||
            !space_take(ram->space, MEMORY_FAST, MAX(global->size, 1), alignment_of(datum), &spot))
            continue;
        spot.bank = 0;
        g_array_append_val(datum->copies, spot);
    }
}

/* The SM83 has shorter and quicker instructions for its high RAM. */
void link_use_high_ram(Link *link)
{
    g_autoptr(GRegex) access = g_regex_new("^ld\\s+(?:a, )?\\((_\\w+)[-+\\d]*\\)(?:, a)?$",
                                           G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    for (guint i = 0; link->board->cpu == CPU_SM83 && i < link->routines->len; i++) {
        Routine *routine = link->routines->pdata[i];
        GString *text = g_string_new(routine->assembly);
        g_autoptr(GMatchInfo) match = NULL;
        int added = 0, start;
        for (g_regex_match(access, routine->assembly, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *word = g_match_info_fetch(match, 1);
            const Name *name = g_hash_table_lookup(link->names, word);
            gboolean is_in_ram =
                name && (name->kind == NAME_FRAME || name->kind == NAME_SCRATCH ||
                         (name->kind == NAME_DATUM && !((Datum *)name->thing)->in_rom));
            guint address = is_in_ram ? name_address(link, name, NULL)
                                      : GPOINTER_TO_UINT(g_hash_table_lookup(link->labels, word));
            if (address >= 0xFF00 && g_match_info_fetch_pos(match, 0, &start, NULL))
                g_string_insert_c(text, start + (int)strlen("ld") + added++, 'h');
        }
        routine->size -= added;
        g_free(routine->assembly);
        routine->assembly = g_string_free(text, FALSE);
    }
}

gboolean link_place_ram(Link *link, GError **error)
{
    const Board *board = link->board;
    g_autoptr(Space) space = space_new();
    space_add(space, MEMORY_FAST, link->port_fast.end, board->fast.end);
    space_add(space, MEMORY_RAM, board->ram.start, link->port_ram.start);
    space_add(space, MEMORY_RAM, link->port_ram.end, board->ram.end);
    space_add(space, MEMORY_RAM, board->more_ram.start, board->more_ram.end);
    Ram ram = {space, {0, 0}};

    guint scratch = 0;
    for (guint i = 0; i < link->routines->len; i++)
        scratch = MAX(scratch, ((Routine *)link->routines->pdata[i])->scratch_size);
    /* Only the 6502 must have the scratch area in fast RAM. */
    place_variables(link, &ram, MEMORY_FAST);
    gboolean is_fast = board->cpu == CPU_6502 || scratch <= space_largest(space, MEMORY_FAST);
    link->scratch = take(&ram, is_fast ? MEMORY_FAST : MEMORY_RAM, scratch, 1);
    place_frames(link, &ram, space_largest(space, MEMORY_FAST) * 2 / 3);
    hasten_scalars(link, &ram);
    place_variables(link, &ram, MEMORY_RAM);

    guint limits[] = {[MEMORY_RAM] = span_size(board->ram) + span_size(board->more_ram),
                      [MEMORY_FAST] = span_size(board->fast)};
    for (Memory memory = MEMORY_RAM; memory <= MEMORY_FAST; memory++) {
        guint missing = ram.missing[memory], room = space_largest(space, memory);
        if (missing)
            return fail_full(link, memory, limits[memory],
                             missing > room ? missing - room : missing, error);
    }
    link->cartridge->ram_used =
        limits[MEMORY_RAM] + limits[MEMORY_FAST] - space_left(space, ANY_BANK);
    return TRUE;
}
