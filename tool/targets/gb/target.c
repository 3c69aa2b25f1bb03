/* The board, the sharing of video memory, and the cartridge header. */
#include "tool/targets/chips.h"
#include "tool/targets/gb/gb.h"
#include "tool/targets/symbols.h"

enum {
    HARDWARE_SPRITES = 40,
    STACK_SPAN = 0x180,
    PORT_STACK = 100, /* a stacked strip of blocks, and the interrupts on top of it */
};

static const Board BOARD = {
    .name = "the Game Boy",
    .cpu = CPU_SM83,
    .home = 0x0000,
    .window = 0x4000,
    .max_banks = 256,
    .header = {0x0000, 0x0150},
    .fast = {0xFF80, 0xFFFF},
    .ram = {0xC000, 0xE000 - STACK_SPAN},
    .stack = STACK_SPAN - PORT_STACK,
};

/* Each of `tiles` and `patterns` is the most that there can be: they share 128 tiles. */
static const ArtRules RULES = {
    .console = "the Game Boy",
    .colouring = COLOURS_BY_TILE,
    .palettes = 8,
    .tiles = 256,
    .shades = TRUE,
    .piece_width = 8,
    .mirrors = TRUE,
    .patterns = 128,
};

static void art_clear(GbArt *art)
{
    g_clear_pointer(&art->sprites, sprites_free);
    g_clear_pointer(&art->sceneries, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GbArt, art_clear)

/* Converts every area to at most `tiles` tiles, and places them at the end of video memory. */
static gboolean convert_areas(const Art *drawn, guint tiles, GbArt *art, GError **error)
{
    ArtRules rules = RULES;
    rules.tiles = tiles;
    g_clear_pointer(&art->sceneries, g_ptr_array_unref);
    art->sceneries = g_ptr_array_new_with_free_func((GDestroyNotify)scenery_free);
    guint most = 0;
    for (guint area = 0; area < drawn->areas->len; area++) {
        Scenery *scenery = convert_scenery(drawn, area, &rules, error);
        if (!scenery)
            return FALSE;
        g_ptr_array_add(art->sceneries, scenery);
        most = MAX(most, scenery->tiles->len);
    }
    art->first_tile = GB_VIDEO_TILES - drawn->reserved_tiles - most;
    return TRUE;
}

static guint sprite_tiles(const Art *drawn, const GbArt *art)
{
    return 2 * (art->sprites->patterns_used + drawn->reserved_patterns);
}

/* Where both want the shared tiles, sprites are streamed if they can be, since that loses nothing.
 * If that is not enough, the scenery gives way. */
static gboolean convert_art(const Art *drawn, GbArt *art, GError **error)
{
    art->sprites = convert_sprites(drawn, &RULES, error);
    if (!art->sprites || !convert_areas(drawn, RULES.tiles, art, error))
        return FALSE;
    ArtRules rules = RULES;
    for (rules.patterns = art->first_tile / 2; 2 * rules.patterns < sprite_tiles(drawn, art);
         rules.patterns += 4) {
        Sprites *fewer = convert_sprites(drawn, &rules, NULL);
        if (fewer) {
            sprites_free(art->sprites);
            art->sprites = fewer;
        }
    }
    guint taken = sprite_tiles(drawn, art);
    g_autoptr(GError) cause = NULL;
    if (taken <= art->first_tile || convert_areas(drawn, GB_VIDEO_TILES - taken, art, &cause))
        return TRUE;
    g_set_error(error, TOOL_ERROR, 0,
                "%s; or draw fewer sprites, as they take %u of the scenery's tiles", cause->message,
                taken - (GB_VIDEO_TILES - RULES.tiles));
    return FALSE;
}

static gboolean add_art(Build *build, GError **error)
{
    const Art *drawn = build->game->art;
    if (drawn->reserved_sprites > HARDWARE_SPRITES - 2)
        return fail(error, place_at(build->game->folder, 0),
                    "%u sprites are reserved, and the Game Boy has %d; reserve at most %d",
                    drawn->reserved_sprites, HARDWARE_SPRITES, HARDWARE_SPRITES - 2);
    g_auto(GbArt) art = {0};
    if (!convert_art(drawn, &art, error))
        return FALSE;
    build_define(build, "CW_GB_FIRST_TILE", (int)art.first_tile);
    build_define(build, "CW_GB_FIRST_RESERVED_PATTERN", (int)art.sprites->patterns_used);
    build_define(build, "CW_GB_SPRITES", HARDWARE_SPRITES - (int)drawn->reserved_sprites);
    build_note_sprites(build, art.sprites, MIN(RULES.patterns, art.first_tile / 2));
    for (guint area = 0; area < art.sceneries->len; area++)
        build_note_scenery(build, area, art.sceneries->pdata[area],
                           MIN(RULES.tiles, GB_VIDEO_TILES - sprite_tiles(drawn, &art)));
    gb_add_maps(build, &art);
    return gb_add_areas(build, &art, error) && gb_add_poses(build, &art, error);
}

/* The header */

enum {
    LOGO_AT = 0x104,
    TITLE_AT = 0x134,
    TITLE_SIZE = 11,
    COLOUR_AT = 0x143,
    BOARD_AT = 0x147,
    ROM_SIZE_AT = 0x148,
    SAVE_SIZE_AT = 0x149,
    REGION_AT = 0x14A,
    HEADER_SUM_AT = 0x14D,
    ROM_SUM_AT = 0x14E,
    HEADER_END = 0x150,

    WORKS_IN_COLOUR = 0x80,
    MBC5 = 0x19,
    MBC5_WITH_BATTERY = 0x1B,
    SAVE_8_KB = 2,
    OVERSEAS = 1,
};

/* The boot ROM starts no cartridge without these. */
static const guint8 LOGO[] = {
    0xCE, 0xED, 0x66, 0x66, 0xCC, 0x0D, 0x00, 0x0B, 0x03, 0x73, 0x00, 0x83, 0x00, 0x0C, 0x00, 0x0D,
    0x00, 0x08, 0x11, 0x1F, 0x88, 0x89, 0x00, 0x0E, 0xDC, 0xCC, 0x6E, 0xE6, 0xDD, 0xDD, 0xD9, 0x99,
    0xBB, 0xBB, 0x67, 0x63, 0x6E, 0x0E, 0xEC, 0xCC, 0xDD, 0xDC, 0x99, 0x9F, 0xBB, 0xB9, 0x33, 0x3E,
};

static void write_title(guint8 *to, const char *title)
{
    g_autofree char *plain = g_str_to_ascii(title, "C");
    for (guint i = 0; i < TITLE_SIZE && plain[i]; i++)
        to[i] = g_ascii_isalnum(plain[i]) ? g_ascii_toupper(plain[i]) : ' ';
}

static void finish(const Build *build, GByteArray *rom)
{
    guint8 *bytes = rom->data;
    gboolean saves = build_constant(build, "CW_USES_SAVES");
    memset(bytes + LOGO_AT, 0, HEADER_END - LOGO_AT);
    memcpy(bytes + LOGO_AT, LOGO, sizeof LOGO);
    write_title(bytes + TITLE_AT, build->game->title);
    bytes[COLOUR_AT] = WORKS_IN_COLOUR;
    bytes[BOARD_AT] = saves ? MBC5_WITH_BATTERY : MBC5;
    bytes[ROM_SIZE_AT] = g_bit_nth_msf(rom->len / (2 * BANK_SIZE), -1);
    bytes[SAVE_SIZE_AT] = saves ? SAVE_8_KB : 0;
    bytes[REGION_AT] = OVERSEAS;
    for (guint at = TITLE_AT; at < HEADER_SUM_AT; at++)
        bytes[HEADER_SUM_AT] -= bytes[at] + 1;
    guint sum = 0;
    for (guint at = 0; at < rom->len; at++)
        sum += bytes[at];
    bytes[ROM_SUM_AT] = sum >> 8;
    bytes[ROM_SUM_AT + 1] = sum;
}

static const Machine *const MACHINES[] = {&GAMBATTE_DMG, &GAMBATTE_GBC, &MGBA_DMG, NULL};

const Target GB_TARGET = {
    .name = "gb",
    .extension = ".gb",
    .pads = 1,
    .board = &BOARD,
    .rules = &RULES,
    .chip = &GB_CHIP,
    .add_art = add_art,
    .finish = finish,
    .write_symbols = write_gb_symbols,
    .machines = MACHINES,
};
