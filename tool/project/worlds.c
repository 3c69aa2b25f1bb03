/* Maps that touch in a Tiled world or an LDtk project lead into each other where they touch. */
#include "engine/cells.h"
#include "engine/records.h"
#include "tool/import/import.h"
#include "tool/project/loader.h"

/* Right, left, down, up, as the engine numbers them. */
static const char *const SIDES[] = {"right", "left", "down", "up"};

static Range place_in_world(Loader *loader, guint index)
{
    const MapSource *source = loader->map_sources->pdata[index];
    const Map *map = loader->game->art->maps->pdata[index];
    const Level *level = loader->game->levels->pdata[index];
    int scale = scale_of(loader, loader->map_nodes->pdata[index], "maps");
    Range range;
    for (int axis = 0; axis < 2; axis++) {
        range.low[axis] = source->at[axis] / scale + map->origin[axis];
        range.high[axis] = range.low[axis] + level->size[axis] - map->padding[axis] - 1;
    }
    return range;
}

/* Opens the ring around a map, wherever a whole cell of it lies from `start` to before `end`. */
static gboolean open_ring(Level *level, int side, int start, int end)
{
    int line = side % 2 ? -1 : side / 2 ? level->rows : level->columns;
    int first = (start + level->cell - 1) / level->cell;
    for (int along = first; along < end / level->cell; along++)
        *(side / 2 ? level_cell(level, along, line) : level_cell(level, line, along)) =
            CW_CELL_PARTIAL;
    return first < end / level->cell;
}

static int compare_passages(gconstpointer a, gconstpointer b)
{
    return ((const cw_passage_record *)a)->end - ((const cw_passage_record *)b)->end;
}

static GArray *find_passages(Loader *loader, guint index, int side)
{
    GArray *passages = g_array_new(FALSE, FALSE, sizeof(cw_passage_record));
    const MapSource *const *sources = (const MapSource *const *)loader->map_sources->pdata;
    Range here = place_in_world(loader, index);
    int axis = side / 2, along = !axis;
    for (guint other = 0; other < loader->game->levels->len; other++) {
        if (sources[other]->world != sources[index]->world ||
            get_entry(loader->settings, "map_is_scene", other))
            continue;
        Range there = place_in_world(loader, other);
        int start = MAX(there.low[along], here.low[along]) - here.low[along];
        int end = MIN(there.high[along], here.high[along]) + 1 - here.low[along];
        if ((side % 2 ? there.high[axis] + 1 == here.low[axis]
                      : here.high[axis] + 1 == there.low[axis]) &&
            start < end && open_ring(loader->game->levels->pdata[index], side, start, end)) {
            cw_passage_record passage = {index, side, end, other,
                                         here.low[along] - there.low[along]};
            g_array_append_val(passages, passage);
        }
    }
    g_array_sort(passages, compare_passages);
    return passages;
}

void load_worlds(Loader *loader)
{
    Blob *blob = NULL;
    for (guint index = 0; index < loader->game->levels->len; index++) {
        const MapSource *source = loader->map_sources->pdata[index];
        for (int side = 0; side < 4 && source->world && !is_floor(loader, index); side++) {
            if (node_get(node_get(loader->map_nodes->pdata[index], "beyond"), SIDES[side]))
                continue;
            g_autoptr(GArray) passages = find_passages(loader, index, side);
            if (!passages->len)
                continue;
            cw_passage_record *last =
                &g_array_index(passages, cw_passage_record, passages->len - 1);
            last->end = G_MAXINT16;
            blob = blob ? blob
                        : game_add_blob(loader->game, "cw_passages", "the ways between maps",
                                        place_at(source->path, 0));
            g_byte_array_append(blob->bytes, (const guint8 *)passages->data,
                                passages->len * sizeof *last);
            set_entry(loader->settings, "map_beyond", index * 4 + side, last->to);
            use_feature(loader->settings, "PASSAGES");
        }
    }
    if (blob)
        g_byte_array_append(blob->bytes, (const guint8 *)&(cw_passage_record){.from = CW_NOWHERE},
                            sizeof(cw_passage_record));
}
