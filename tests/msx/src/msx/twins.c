/* Makes up a state, runs the assembly that writes sprites and name tables and its twins on it, and
 * counts the differences in video memory. */
#include "engine/engine.h"
#include "ports/msx/video.h"

void read_video(uint8_t count), scrub_video(uint8_t count);

static uint8_t expected[4][256], found[256];

static uint8_t random_byte(void)
{
    return (uint8_t)cw_random();
}

static void read_page(uint8_t *to, uint16_t address, uint8_t count)
{
    cw_msx_word = address;
    cw_msx_control();
    cw_copy_to = to;
    read_video(count);
}

/* The twin's result is remembered and scrubbed away; the assembly's is compared with it. */
static bool page_differs(uint8_t page, uint16_t address, uint8_t count, bool by_twin)
{
    read_page(by_twin ? expected[page] : found, address, count);
    vdp_write_at(address);
    scrub_video(count);
    bool different = false;
    while (!by_twin) {
        count--;
        different |= found[count] != expected[page][count];
        if (!count)
            break;
    }
    return different;
}

/* Sprites */

/* Mostly on the screen or around its edges, and sometimes a multiple of 256 px from there. */
static int16_t random_offset(uint8_t last, bool packed)
{
    if (packed)
        return cw_random_below(last);
    uint32_t bits = cw_random();
    uint8_t choice = bits, place = bits >> 8;
    int16_t near = (place & 127) - 64;
    int16_t offset = choice & 1 ? place : choice & 2 ? near : last + near;
    return choice < 16 ? offset - 256 : choice < 32 ? offset + 256 : offset;
}

static void invent_actors(void)
{
    bool packed = random_byte() < 32; /* enough on the screen to use up the sprites */
    cw_slot_end = packed ? CW_SLOTS : cw_random_below(CW_SLOTS + 1);
    for (uint8_t slot = 0; slot < CW_SLOTS; slot++) {
        uint8_t choice = slot < cw_slot_end ? random_byte() : 0;
        CW_BYTE(slot, FLAGS) = choice < 16 ? 0 : CW_IS_LIVE | (choice < 32 ? CW_IS_HIDDEN : 0);
        if (!CW_BYTE(slot, FLAGS))
            continue;
        CW_SET_WORD(slot, X, cw_msx_origin_x + random_offset(CW_SCREEN_WIDTH - 1, packed));
        CW_SET_WORD(slot, Y, cw_msx_origin_y + random_offset(CW_SCREEN_HEIGHT - 1, packed));
        CW_SET_WORD(slot, POSE, cw_random_below(CW_POSES));
#if CW_USES_LIFT
        CW_BYTE(slot, LIFT) = choice & 3 ? 0 : random_byte();
#endif
#if CW_USES_DEPTH
        cw_in_order = !(choice & 12);
#endif
    }
#if CW_USES_DEPTH
    for (uint8_t i = 0; i < cw_slot_end; i++)
        cw_order[i] = cw_random_below(cw_slot_end);
#endif
}

static bool sprites_differ(bool by_twin)
{
    bool different = page_differs(0, cw_msx_sprites_at, 128, by_twin);
    for (uint8_t page = 0; CW_MSX_STREAMS && page < 2; page++)
        different |= page_differs(1 + page, CW_MSX_SPRITE_PATTERNS + page * 256, 0, by_twin);
    return different;
}

static void compare_sprites(void)
{
    uint8_t choice = random_byte();
    cw_msx_origin_x = cw_random_below(8192) - 64;
    cw_msx_origin_y = cw_random_below(8192) - 64;
    cw_msx_floor = choice < 8 ? 0 : CW_SCREEN_HEIGHT - 8 * cw_random_below(CW_PANEL_ROWS + 1);
    invent_actors();
    cw_favoured = choice & 1 ? cw_random_below(CW_SLOTS) : 0xFF;
    cw_msx_downward = choice >> 1 & 1;
    cw_msx_first = cw_random_below(cw_slot_end + 1);
    sprites_differ(true);

#if CW_MSX_STREAMS
    Stream before = cw_msx_streams[0];
#endif
    cw_msx_write_sprites_twin();
    sprites_differ(true);
    uint8_t left = cw_msx_sprites_left;
#if CW_MSX_STREAMS
    vars.streamed += cw_msx_streams[0].patterns.address != before.patterns.address;
    cw_msx_streams[0] = before;
#endif
    cw_msx_sprites_left = 0xFF;
    cw_msx_write_sprites();
    vars.wrong_sprites += sprites_differ(false) || cw_msx_sprites_left != left;

    vars.full_tables += !left;
    for (uint8_t i = 0; i < CW_MSX_SPRITES - left; i++)
        vars.off_the_left += expected[0][(uint8_t)(i * 4 + 3)] >> 7;
}

/* Rows */

static bool rows_differ(uint16_t address, bool by_twin)
{
    bool different = false;
    for (uint8_t page = 0; page < 3; page++)
        different |= page_differs(page, address + page * 256, 0, by_twin);
    return different;
}

static void compare_rows(void)
{
    uint8_t choice = random_byte();
    NameTable *table = &cw_msx_tables[BACK], real = *table;
    cw_msx_width = choice & 2 ? CW_MSX_COLUMNS : 1 + cw_random_below(CW_MSX_COLUMNS);
    cw_msx_height = choice & 4 ? CW_MSX_ROWS : 1 + cw_random_below(CW_MSX_ROWS);
    cw_msx_left = cw_random_below(CW_MSX_COLUMNS - cw_msx_width + 1);
    cw_msx_top = cw_random_below(CW_MSX_ROWS - cw_msx_height + 1);
    cw_msx_border_tile = random_byte();
    table->darkness = choice & 8 ? 0 : cw_random_below(CW_DARK + 1);
    table->panel_rows = cw_random_below(CW_PANEL_ROWS + 1);
    table->column = cw_random_below(cw_map_width / 8 - cw_msx_width + 1);
    table->row_entry = cw_msx_rows.address +
                       ROW_ENTRY_SIZE * cw_random_below(cw_map_height / 8 - cw_msx_height + 1);
#if CW_PANEL_ROWS
    for (uint8_t column = 0; column < CW_PANEL_COLUMNS; column++)
        cw_panel[cw_random_below(CW_PANEL_ROWS)][column] = random_byte();
#endif
    uint8_t first = choice & 16 ? 0 : cw_random_below(CW_MSX_ROWS);
    table->address = CW_MSX_NAMES + (choice & 1 ? CW_MSX_OTHER_TABLE : 0);
    rows_differ(table->address, true);

    cw_msx_row = first;
    cw_msx_write_rows_twin();
    rows_differ(table->address, true);
    cw_msx_row = first;
    cw_msx_write_rows();
    vars.wrong_rows += rows_differ(table->address, false) || cw_msx_row != CW_MSX_ROWS;
    vars.rows += cw_msx_row - first;
    *table = real;
    cw_msx_forget_names();
}

void compare_twins(void)
{
    static uint8_t actors[CW_SLOTS * CW_SLOT_STEP], order[CW_SLOTS];
    uint8_t slot_end = cw_slot_end;
    __builtin_memcpy(actors, cw_actor_bytes, sizeof actors);
    __builtin_memcpy(order, cw_order, sizeof order);
    compare_sprites();
    __builtin_memcpy(cw_actor_bytes, actors, sizeof actors);
    __builtin_memcpy(cw_order, order, sizeof order);
    cw_slot_end = slot_end;

    compare_rows();
    vars.rounds++;
}
