/* Packs maps and areas (ports/nes/art.h). */
#include "tool/targets/nes/nes.h"

#include "ports/nes/machine.h"

enum { PALETTES = 4, IN_EVERY_QUARTER = 0x55, LONGEST_FRAME = 0x3FFF, ROWS_AN_ASSET = 0x1800 };

static Place place_of(const Art *art, const Area *area)
{
    return ((const Map *)art->maps->pdata[g_array_index(area->maps, guint, 0)])->place;
}

static void add_number(Asset *asset, guint block, gboolean wide, guint times)
{
    for (guint i = 0; i < times; i++)
        (wide ? asset_word : asset_byte)(asset, block);
}

/* Enough border on each side for a screen of this many pixels, wherever the map lies in it. A
 * strip reaches up to two blocks beyond the screen. */
static guint margin_for(int blocks, int screen)
{
    return MAX(0, (screen + 15) / 16 - blocks) + 3;
}

/* One run of border serves as the end of a row and the start of the next. */
static void add_map(Build *build, Asset *maps, const Map *map, const Layout *layout, guint border,
                    gboolean wide)
{
    guint margin_x = margin_for(layout->columns, CW_SCREEN_WIDTH);
    guint margin_y = margin_for(layout->rows, CW_SCREEN_HEIGHT);
    Asset *table = asset_add(build->assets, map->place, "the rows of map '%s'", map->name);
    guint entries = layout->rows + 2 * margin_y, border_at = entries * 3;
    guint row_size = (layout->columns + margin_x) * (wide ? 2 : 1);

    /* The table's asset takes the border row and the first rows too: most maps then need one bank.
     */
    Asset first = {.bytes = g_byte_array_new()}, *rows = &first;
    add_number(&first, border, wide, layout->columns + 2 * margin_x);
    for (guint i = 0; i < margin_y; i++)
        asset_far(table, table, border_at);
    for (int y = 0; y < layout->rows; y++) {
        if (rows->bytes->len + row_size > ROWS_AN_ASSET) {
            rows = asset_add(build->assets, map->place, "map '%s' from row %d", map->name, y);
            add_number(rows, border, wide, margin_x);
        }
        guint start = rows->bytes->len - margin_x * (wide ? 2 : 1);
        asset_far(table, rows == &first ? table : rows, rows == &first ? border_at + start : start);
        for (int x = 0; x < layout->columns; x++)
            add_number(rows, layout->blocks[y * layout->columns + x], wide, 1);
        add_number(rows, border, wide, margin_x);
    }
    for (guint i = 0; i < margin_y; i++)
        asset_far(table, table, border_at);
    asset_bytes(table, first.bytes->data, first.bytes->len);
    g_byte_array_unref(first.bytes);

    asset_far(maps, table, 0);
    asset_byte(maps, margin_x);
    asset_byte(maps, margin_y);
}

static guint block_byte(const Scenery *scenery, guint number, guint index)
{
    const Block *block = &g_array_index(scenery->blocks, Block, number);
    return index < 4 ? block->tiles[index] : block->palette * IN_EVERY_QUARTER;
}

static Asset *add_stamps(Build *build, Place place, const Area *area, const Scenery *scenery)
{
    if (!scenery->stamps->len)
        return NULL;
    Asset *stamps = asset_add(build->assets, place, "the changed cells of '%s'", area->name);
    for (guint type = 0; type < scenery->stamps->len; type++)
        for (guint index = 0; index < 5; index++)
            asset_byte(stamps,
                       block_byte(scenery, g_array_index(scenery->stamps, guint, type), index));
    return stamps;
}

static Asset *add_animations(Build *build, Place place, const Area *area, const Scenery *scenery)
{
    if (!scenery->animations->len)
        return NULL;
    Asset *list = asset_add(build->assets, place, "the animated tiles of '%s'", area->name);
    for (guint i = 0; i < scenery->animations->len; i++) {
        const TileAnimation *animation = &g_array_index(scenery->animations, TileAnimation, i);
        Asset *frames = asset_add(build->assets, place, "an animated tile of '%s'", area->name);
        for (guint frame = 0; frame < animation->frames->len; frame++) {
            asset_word(frames,
                       CLAMP(g_array_index(animation->ticks, guint, frame), 1, LONGEST_FRAME));
            nes_pack_tile(frames, g_array_index(animation->frames, Tile, frame).pixels);
        }
        asset_far(list, frames, 0);
        asset_word(list, frames->bytes->len);
        asset_byte(list, animation->tile);
    }
    return list;
}

/* Entry 0 of a sprite palette is another name for the backdrop. */
static void add_colours(Asset *areas, const Palette *palettes, guint backdrop)
{
    for (guint palette = 0; palette < PALETTES; palette++) {
        for (guint entry = 0; entry < PALETTE_SIZE; entry++) {
            guint colour = entry ? palettes[palette].colours[entry] : backdrop;
            asset_byte(areas, NES_TARGET.rules->gamut.colours[colour] ? colour : NES_BLACK);
        }
    }
}

static void add_area(Build *build, Asset *areas, guint number, const Scenery *scenery,
                     const Sprites *sprites)
{
    const Area *area = build->game->art->areas->pdata[number];
    Place place = place_of(build->game->art, area);

    Asset *tiles = asset_add(build->assets, place, "the tiles of '%s'", area->name);
    for (guint i = 0; i < scenery->tiles->len; i++)
        nes_pack_tile(tiles, g_array_index(scenery->tiles, Tile, i).pixels);
    const GArray *own_patterns = sprites->by_area->pdata[number];
    Asset *patterns = NULL;
    if (own_patterns->len) {
        patterns = asset_add(build->assets, place, "the sprite patterns of '%s'", area->name);
        nes_pack_patterns(patterns, own_patterns);
    }
    Asset *blocks = asset_add(build->assets, place, "the %u different 16 px blocks of '%s'",
                              scenery->blocks->len, area->name);
    for (guint index = 0; index < 5; index++)
        for (guint i = 0; i < scenery->blocks->len; i++)
            asset_byte(blocks, block_byte(scenery, i, index));

    nes_refer(areas, tiles);
    nes_refer(areas, patterns);
    asset_byte(areas, scenery->tiles->len);
    asset_byte(areas, own_patterns->len);
    nes_refer(areas, blocks);
    asset_word(areas, scenery->blocks->len);
    nes_refer(areas, add_stamps(build, place, area, scenery));
    nes_refer(areas, add_animations(build, place, area, scenery));
    asset_byte(areas, scenery->animations->len);
    asset_byte(areas, scenery->glyph_palette * IN_EVERY_QUARTER);
    add_colours(areas, scenery->palettes, scenery->palettes[0].colours[0]);
    add_colours(areas, sprites->palettes, scenery->palettes[0].colours[0]);
}

gboolean nes_add_scenery(Build *build, const Sprites *sprites, GError **error)
{
    const Art *art = build->game->art;
    g_autoptr(GPtrArray) sceneries = g_ptr_array_new_with_free_func((GDestroyNotify)scenery_free);
    gboolean wide = FALSE;
    guint most_animations = 0;
    for (guint area = 0; area < art->areas->len; area++) {
        Scenery *scenery = convert_scenery(art, area, build->target->rules, error);
        if (!scenery)
            return FALSE;
        g_ptr_array_add(sceneries, scenery);
        build_note_scenery(build, area, scenery, build->target->rules->tiles);
        wide |= scenery->blocks->len > 256;
        most_animations = MAX(most_animations, scenery->animations->len);
    }
    build_define(build, "CW_NES_WIDE_BLOCKS", wide);
    build_define(build, "CW_NES_TILE_ANIMATIONS", most_animations);

    Place place = place_at(build->game->folder, 0);
    Asset *areas = asset_add(build->assets, place, "the list of areas");
    areas->symbol = g_strdup("nes_areas");
    for (guint area = 0; area < art->areas->len; area++)
        add_area(build, areas, area, sceneries->pdata[area], sprites);

    Asset *maps = asset_add(build->assets, place, "the list of maps");
    maps->symbol = g_strdup("nes_maps");
    for (guint map = 0; map < art->maps->len; map++) {
        guint area = art_area_of(art, map), index = 0;
        const GArray *members = ((const Area *)art->areas->pdata[area])->maps;
        while (g_array_index(members, guint, index) != map)
            index++;
        const Scenery *scenery = sceneries->pdata[area];
        add_map(build, maps, art->maps->pdata[map], &g_array_index(scenery->layouts, Layout, index),
                scenery->border_block, wide);
        asset_byte(maps, area);
    }
    return TRUE;
}
