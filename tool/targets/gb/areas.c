/* What is loaded with an area: tiles, blocks, palettes, stamps, animations and sprite patterns. */
#include "tool/targets/gb/gb.h"

enum {
    TILES_ADDRESS = 0x8000,
    MOST_BLOCKS = (BANK_SIZE / GB_PAGE - 1) / 4 * GB_PAGE,
    DARKEST = 4,
    LONGEST_STEP = 0x7FFF, /* frames */
};

typedef struct {
    Build *build;
    const GbArt *art;
    const Scenery *scenery;
    const char *name;
    Place place;
    Asset *entry; /* the list of areas, to which each part below appends its fields */
} Writer;

static Asset *add_part(const Writer *writer, const char *what)
{
    Asset *part = gb_tile_asset(writer->build, writer->place, what, writer->name);
    asset_far(writer->entry, part, 0);
    return part;
}

static const Tile *tile_at(const Writer *writer, guint tile)
{
    return &g_array_index(writer->scenery->tiles, Tile, tile);
}

/* What the video chip calls a tile. */
static guint8 tile_number(const Writer *writer, guint tile)
{
    return writer->art->first_tile + tile;
}

static void add_blocks(const Writer *writer)
{
    const GArray *blocks = writer->scenery->blocks;
    Asset *table = add_part(writer, "blocks");
    table->align = GB_PAGE;
    guint8 palettes[GB_PAGE] = {0};
    for (guint tile = 0; tile < writer->scenery->tiles->len; tile++)
        palettes[tile_number(writer, tile)] = tile_at(writer, tile)->palette;
    asset_bytes(table, palettes, sizeof palettes);

    for (guint first = 0; first < blocks->len; first += GB_PAGE) {
        guint8 pages[4][GB_PAGE] = {0};
        for (guint i = 0; i < MIN(GB_PAGE, blocks->len - first); i++)
            for (guint quarter = 0; quarter < 4; quarter++)
                pages[quarter][i] =
                    tile_number(writer, g_array_index(blocks, Block, first + i).tiles[quarter]);
        asset_bytes(table, pages, sizeof pages);
    }
}

static void add_tiles(const Writer *writer)
{
    Asset *grey = add_part(writer, "grey tiles"), *coloured = add_part(writer, "colour tiles");
    for (guint tile = 0; tile < writer->scenery->tiles->len; tile++) {
        gb_pack_tile(grey, tile_at(writer, tile)->shades);
        gb_pack_tile(coloured, tile_at(writer, tile)->pixels);
    }
    asset_byte(writer->entry, writer->scenery->tiles->len % GB_PAGE);
}

static void add_palettes(Asset *colours, const Palette *palettes, guint darkness)
{
    for (guint i = 0; i < MAX_PALETTES * PALETTE_SIZE; i++) {
        guint colour = palettes[i / PALETTE_SIZE].colours[i % PALETTE_SIZE], dimmed = 0;
        for (int shift = 0; shift < 15; shift += 5)
            dimmed |= (colour >> shift & 31) * (DARKEST - darkness) / DARKEST << shift;
        asset_word(colours, dimmed);
    }
}

static void add_colours(const Writer *writer)
{
    Asset *colours = add_part(writer, "palettes");
    guint step = build_constant(writer->build, "CW_USES_FADES") ? 1 : DARKEST;
    for (guint darkness = 0; darkness <= DARKEST; darkness += step) {
        add_palettes(colours, writer->scenery->palettes, darkness);
        add_palettes(colours, writer->art->sprites->palettes, darkness);
    }
    asset_byte(writer->entry, writer->scenery->glyph_palette);
}

static void add_stamps(const Writer *writer)
{
    const Scenery *scenery = writer->scenery;
    Asset *stamps = add_part(writer, "changed cells");
    for (guint type = 0; type < scenery->stamps->len; type++) {
        guint block = g_array_index(scenery->stamps, guint, type);
        guint tile = g_array_index(scenery->blocks, Block, block).tiles[0];
        asset_word(stamps, gb_block_number(block));
        asset_byte(stamps, tile_number(writer, tile));
        asset_byte(stamps, tile_at(writer, tile)->palette);
    }
}

static const Asset *add_animation(const Writer *writer, const TileAnimation *animation)
{
    enum { STEP_SIZE = 8 + 2 * GB_TILE_BYTES };
    Asset *steps = gb_tile_asset(writer->build, writer->place, "animated tiles", writer->name);
    for (guint i = 0; i < animation->frames->len; i++) {
        const Tile *frame = &g_array_index(animation->frames, Tile, i);
        asset_far(steps, steps, (int)((i + 1) % animation->frames->len * STEP_SIZE));
        asset_word(steps,
                   TILES_ADDRESS + (writer->art->first_tile + animation->tile) * GB_TILE_BYTES);
        asset_word(steps, CLAMP(g_array_index(animation->ticks, guint, i), 1, LONGEST_STEP));
        asset_byte(steps, 0);
        gb_pack_tile(steps, frame->shades);
        gb_pack_tile(steps, frame->pixels);
    }
    return steps;
}

static guint add_animations(const Writer *writer)
{
    const GArray *animations = writer->scenery->animations;
    guint count = build_constant(writer->build, "CW_USES_TILE_ANIMATION") ? animations->len : 0;
    count = MIN(count, G_MAXUINT8);
    Asset *list = add_part(writer, "list of animated tiles");
    for (guint i = 0; i < count; i++)
        asset_far(list, add_animation(writer, &g_array_index(animations, TileAnimation, i)), 0);
    asset_byte(writer->entry, count);
    return count;
}

gboolean gb_add_areas(Build *build, const GbArt *art, GError **error)
{
    const Art *drawn = build->game->art;
    Writer writer = {.build = build,
                     .art = art,
                     .entry = gb_named_asset(build, "gb_areas", "the list of areas")};
    guint most_animations = 0;
    for (guint number = 0; number < drawn->areas->len; number++) {
        const Area *area = drawn->areas->pdata[number];
        const Map *first_map = drawn->maps->pdata[g_array_index(area->maps, guint, 0)];
        writer.scenery = art->sceneries->pdata[number];
        writer.name = area->name;
        writer.place = first_map->place;
        guint blocks = writer.scenery->blocks->len;
        if (blocks > MOST_BLOCKS)
            return fail(error, writer.place,
                        "'%s' has %u different 16 px blocks, %u more than the Game Boy's %d; "
                        "repeat more of them, or split it into several maps",
                        area->name, blocks, blocks - MOST_BLOCKS, MOST_BLOCKS);
        add_blocks(&writer);
        add_tiles(&writer);
        const GArray *patterns = art->sprites->by_area->pdata[number];
        gb_pack_patterns(add_part(&writer, "sprites"), patterns);
        asset_byte(writer.entry, patterns->len);
        add_colours(&writer);
        add_stamps(&writer);
        guint animations = add_animations(&writer);
        most_animations = MAX(most_animations, animations);
    }
    build_define(build, "CW_GB_ANIMATIONS", (int)most_animations);
    return TRUE;
}
