/* Addresses in RAM: the port's variables, then C's, the scratch area and the frames. */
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
        if (datum->in_rom || memory_of(link, datum) != memory)
            continue;
        Spot spot = {0, take(ram, memory, MAX(datum->global->size, 1), datum->global->alignment)};
        g_array_append_val(datum->copies, spot);
    }
}

/* The frames with the lowest offsets, which are the innermost, get the `spare` zero page. */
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
    gboolean zero_page = board->cpu == CPU_6502;
    link->scratch = take(&ram, zero_page ? MEMORY_FAST : MEMORY_RAM, scratch, 1);
    place_variables(link, &ram, MEMORY_FAST);
    place_variables(link, &ram, MEMORY_RAM);
    place_frames(link, &ram, zero_page ? space_largest(space, MEMORY_FAST) : 0);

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
