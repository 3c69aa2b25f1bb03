/* The assembly names that the tool defines, and their addresses once all is placed. */
#include "tool/link/link.h"

static char *assembly_name(const Symbol *symbol)
{
    return g_strconcat("_", symbol->name, NULL);
}

gboolean wanted_by_assembly(const Link *link, const Symbol *symbol)
{
    g_autofree char *name = assembly_name(symbol);
    return g_hash_table_contains(link->wanted, name);
}

/* Takes the C name. */
static void add_name(Link *link, char *c_name, NameKind kind, gpointer thing)
{
    Name name = {kind, thing};
    g_hash_table_insert(link->names, g_strconcat("_", c_name, NULL), g_memdup2(&name, sizeof name));
    g_free(c_name);
}

/* C's own name for a thing may differ from the one that its code uses. */
static void add_symbol(Link *link, const Symbol *symbol, NameKind kind, gpointer thing)
{
    add_name(link, c_symbol(symbol), kind, thing);
    if (wanted_by_assembly(link, symbol))
        add_name(link, g_strdup(symbol->name), kind, thing);
}

static void name_asset(Link *link, Asset *asset)
{
    Asset *named = asset;
    if (!asset->home) {
        named = asset_add(link->own_assets, asset->place, "the reference to %s", asset->what);
        named->home = TRUE;
        asset_far(named, asset, 0);
    }
    add_name(link, g_strdup(asset->symbol), NAME_ASSET, named);
}

static const PortFile *exporter(const Link *link, const char *name)
{
    for (guint i = 0; i < link->port_files->len; i++) {
        const PortFile *file = link->port_files->pdata[i];
        if (g_ptr_array_find_with_equal_func(file->exports, name, g_str_equal, NULL))
            return file;
    }
    return NULL;
}

static gboolean check_symbols(const Link *link, GPtrArray *symbols, GError **error)
{
    for (guint i = 0; i < symbols->len; i++) {
        const Symbol *symbol = symbols->pdata[i];
        g_autofree char *name = assembly_name(symbol);
        const PortFile *file = exporter(link, name);
        if (symbol->defined && file)
            return fail(error, symbol->place, "'%s' is also defined in %s; rename it",
                        symbol->source_name, file->place.file);
        if (!symbol->defined && !file && !g_hash_table_contains(link->names, name))
            return fail(error, symbol->place,
                        "'%s' is used but never defined; define it, or check its spelling",
                        symbol->source_name);
    }
    return TRUE;
}

gboolean link_names(Link *link, GError **error)
{
    add_name(link, g_strdup(C_SCRATCH), NAME_SCRATCH, NULL);
    for (guint i = 0; i < link->routines->len; i++) {
        Routine *routine = link->routines->pdata[i];
        add_symbol(link, &routine->function->symbol, NAME_BODY, routine);
        add_name(link, c_call_symbol(routine->function), NAME_CALL, routine);
        add_name(link, c_pointer_symbol(routine->function), NAME_POINTER, routine);
        add_name(link, c_frame_symbol(routine->function), NAME_FRAME, routine);
    }
    for (guint i = 0; i < link->data->len; i++) {
        Datum *datum = link->data->pdata[i];
        add_symbol(link, &datum->global->symbol, NAME_DATUM, datum);
    }
    for (guint i = 0; i < link->parts->assets->len; i++) {
        Asset *asset = link->parts->assets->pdata[i];
        if (asset->symbol)
            name_asset(link, asset);
    }
    return check_symbols(link, link->program->functions, error) &&
           check_symbols(link, link->program->globals, error);
}

guint name_address(const Link *link, const Name *name, const Routine *reader)
{
    const Routine *routine = name->thing;
    switch (name->kind) {
    case NAME_BODY:
    case NAME_POINTER:
        return crosses_banks(link, NULL, routine) ? routine->trampoline : routine->spot.address;
    case NAME_CALL:
        return crosses_banks(link, reader, routine) ? routine->trampoline : routine->spot.address;
    case NAME_FRAME:
        return routine->frame;
    case NAME_DATUM:
        return visible_copy(link, name->thing, reader ? reader->spot.bank : ANY_BANK)->address;
    case NAME_ASSET:
        return ((const Asset *)name->thing)->address;
    case NAME_SCRATCH:
        return link->scratch;
    }
    g_assert_not_reached();
}

guint symbol_address(const Link *link, const Symbol *symbol)
{
    g_autofree char *c_name = c_symbol(symbol);
    g_autofree char *text = g_strconcat("_", c_name, NULL);
    const Name *name = g_hash_table_lookup(link->names, text);
    return name ? name_address(link, name, NULL)
                : GPOINTER_TO_UINT(g_hash_table_lookup(link->labels, text));
}
