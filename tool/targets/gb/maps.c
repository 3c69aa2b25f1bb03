/* Maps as rows of block numbers, with border blocks as far around as the screen can reach. */
#include "tool/targets/gb/gb.h"

enum { SCREEN_COLUMNS = 10, BORDER_ROWS = 10, ROWS_SIZE = 4096 };

typedef struct {
    Build *build;
    const Map *map;
    const Layout *layout;
    guint border;
    gboolean wide;
} Writer;

static void add_block(const Writer *writer, Asset *rows, guint block)
{
    (writer->wide ? asset_word : asset_byte)(rows, gb_block_number(block));
}

/* A screen that starts at the left edge still touches one column more than it shows, and the port
 * draws another ahead. */
static int border_columns(const Writer *writer)
{
    int shown = MIN(writer->map->columns * writer->map->cell_width,
                    build_constant(writer->build, "CW_STAGE_WIDTH"));
    return shown < SCREEN_COLUMNS * 16 ? SCREEN_COLUMNS / 2 + 3 : 2;
}

static void add_border(const Writer *writer, Asset *rows, int count)
{
    for (int i = 0; i < count; i++)
        add_block(writer, rows, writer->border);
}

static Asset *start_rows(const Writer *writer)
{
    Asset *rows = asset_add(writer->build->assets, writer->map->place, "the blocks of map '%s'",
                            writer->map->name);
    add_border(writer, rows, border_columns(writer));
    return rows;
}

static void add_entries(Asset *table, const Asset *rows, guint at, int count)
{
    for (int i = 0; i < count; i++) {
        asset_far(table, rows, (int)at);
        asset_byte(table, 0);
    }
}

/* The border after one row is also the border before the next. */
static void add_map(const Writer *writer, Asset *maps)
{
    const Layout *layout = writer->layout;
    Asset *table = asset_add(writer->build->assets, writer->map->place,
                             "the rows of blocks of map '%s'", writer->map->name);
    Asset *outside = start_rows(writer), *rows = outside;
    guint outside_at = outside->bytes->len;
    add_border(writer, outside, layout->columns + border_columns(writer));

    add_entries(table, outside, outside_at, BORDER_ROWS);
    asset_far(maps, table, (int)table->bytes->len);
    for (int row = 0; row < layout->rows; row++) {
        if (rows->bytes->len > ROWS_SIZE)
            rows = start_rows(writer);
        add_entries(table, rows, rows->bytes->len, 1);
        for (int column = 0; column < layout->columns; column++)
            add_block(writer, rows, layout->blocks[row * layout->columns + column]);
        add_border(writer, rows, border_columns(writer));
    }
    add_entries(table, outside, outside_at, BORDER_ROWS);
}

void gb_add_maps(Build *build, const GbArt *art)
{
    const Art *drawn = build->game->art;
    Writer writer = {.build = build};
    for (guint area = 0; area < art->sceneries->len; area++)
        writer.wide |= ((const Scenery *)art->sceneries->pdata[area])->blocks->len > GB_PAGE;
    build_define(build, "CW_GB_WIDE_BLOCKS", writer.wide);

    Asset *maps = gb_named_asset(build, "gb_maps", "the list of maps");
    for (guint number = 0; number < drawn->maps->len; number++) {
        guint area = art_area_of(drawn, number), layout = 0;
        const Scenery *scenery = art->sceneries->pdata[area];
        const GArray *members = ((const Area *)drawn->areas->pdata[area])->maps;
        while (g_array_index(members, guint, layout) != number)
            layout++;
        writer.map = drawn->maps->pdata[number];
        writer.layout = &g_array_index(scenery->layouts, Layout, layout);
        writer.border = scenery->border_block;
        add_map(&writer, maps);
        asset_byte(maps, area);
    }
}
