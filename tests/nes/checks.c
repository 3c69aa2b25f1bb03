/* While the second pad holds `a`, each tick runs the port's assembly and its twins on a random state
 * and counts the differences. `select` writes to video memory while the picture is being drawn. */
#include "engine/engine.h"
#include "ports/nes/strips.h"

void obey_pad(void);

static uint8_t before[256], expected[256];

static void copy(uint8_t *to, const uint8_t *from, uint16_t count)
{
    while (count--)
        to[count] = from[count];
}

static void compare(const uint8_t *found, const uint8_t *wanted, uint8_t count)
{
    while (count--)
        vars.wrong += found[count] != wanted[count];
}

/* Mostly in or near the picture, and sometimes a multiple of 256 px from there. */
static int16_t random_offset(void)
{
    uint8_t choice = cw_random();
    return choice < 128 ? cw_random_below(256) : cw_random_below(choice < 240 ? 420 : 1024) - 90;
}

static void invent_actors(uint8_t first)
{
    cw_sprite_x = cw_random_below(600) - 100;
    cw_sprite_y = cw_random_below(600) - 100;
    cw_slot_end = vars.rounds & 1 ? CW_SLOTS : first + cw_random_below(CW_SLOTS - first);
    for (uint8_t slot = 0; slot < cw_slot_end; slot++) {
#if CW_USES_DEPTH
        cw_order[slot] = cw_random_below(cw_slot_end);
#endif
        if (slot < first)
            continue;
        uint8_t flags = cw_random();
        CW_BYTE(slot, FLAGS) = flags < 32 ? 0 : flags < 64 ? CW_IS_LIVE | CW_IS_HIDDEN : CW_IS_LIVE;
        CW_SET_WORD(slot, X, cw_sprite_x + random_offset());
        CW_SET_WORD(slot, Y, cw_sprite_y + random_offset());
        CW_SET_WORD(slot, POSE, cw_random_below(CW_POSES));
#if CW_USES_LIFT
        CW_BYTE(slot, LIFT) = flags & 1 ? cw_random_below(40) : 0;
#endif
    }
    cw_first_turn = cw_random_below(cw_slot_end);
    cw_turn_backward = cw_random_below(2);
    cw_favoured = cw_random_below(4) ? cw_random_below(CW_SLOTS) : 0xFF;
#if CW_USES_DEPTH
    cw_in_order = !cw_random_below(4);
#endif
}

static void compare_sprites(void)
{
    uint8_t real_end = cw_slot_end, real_floor = cw_sprite_floor, sprites_before = cw_sprites_end;
    invent_actors(real_end);
    cw_sprite_floor = 239 - 8 * cw_random_below(6);
    copy(before, cw_oam, 256);
    cw_draw_sprites_twin();
    uint8_t sprites = cw_sprites_end;
    copy(expected, cw_oam, 256);
    copy(cw_oam, before, 256);
    cw_sprites_end = sprites_before;
    cw_draw_sprites();

    vars.wrong += cw_sprites_end != sprites;
    for (uint8_t i = 0; i < 64; i++) /* a hidden sprite's X does not matter */
        compare(&cw_oam[4 * i], &expected[4 * i], i < sprites || i >= 64 - CW_NES_RESERVED_SPRITES ? 4 : 3);
    vars.sprites_seen += sprites;
    vars.full_tables += sprites == 64 - CW_NES_RESERVED_SPRITES;
    while (cw_slot_end > real_end)
        CW_BYTE(--cw_slot_end, FLAGS) = 0;
    cw_sprite_floor = real_floor;
}

static void compare_fill(void (*twin)(void), void (*assembly)(void), uint8_t first, uint8_t count)
{
    uint8_t *const PARTS[] = {cw_strip_first, cw_strip_second, cw_strip_first + CW_STRIP_LOWER,
                              cw_strip_second + CW_STRIP_LOWER, cw_strip_palettes};
    twin();
    for (uint8_t part = 0; part < 5; part++) {
        copy(&expected[part * CW_STRIP_WIDTH], PARTS[part] + first, count);
        for (uint8_t i = 0; i < count; i++)
            PARTS[part][first + i] ^= 0xFF;
    }
    assembly();
    for (uint8_t part = 0; part < 5; part++)
        compare(PARTS[part] + first, &expected[part * CW_STRIP_WIDTH], count);
}

static void compare_colours(void (*twin)(void), void (*assembly)(void))
{
    uint8_t noise = cw_random();
    for (uint8_t i = 0; i < sizeof cw_attributes; i++)
        before[i] = cw_attributes[i] = noise = noise * 5 + 1;
    twin();
    copy(expected, cw_attributes, sizeof cw_attributes);
    copy(cw_attributes, before, sizeof cw_attributes);
    assembly();
    compare(cw_attributes, expected, sizeof cw_attributes);
}

static void compare_strips(void)
{
    uint8_t real_rows = cw_ring_rows;
    cw_ring_rows = 6 + cw_random_below(10);
    cw_strip_ring_row = cw_random_below(cw_ring_rows);
    cw_strip_x = cw_random_below(cw_map_width / 16 + 2 * cw_this_map_art.margin_x - CW_STRIP_WIDTH + 1);
    cw_strip_y = cw_random_below(cw_map_height / 16 + 2 * cw_this_map_art.margin_y - cw_ring_rows + 1);
    compare_fill(cw_fill_row_twin, cw_fill_row, 0, CW_STRIP_WIDTH);
    compare_colours(cw_colour_row_twin, cw_colour_row);
    compare_fill(cw_fill_column_twin, cw_fill_column, CW_STRIP_COLUMN, cw_ring_rows);
    compare_colours(cw_colour_column_twin, cw_colour_column);
    cw_ring_rows = real_rows;
}

void check(void)
{
    obey_pad();
    if (cw_pads[1].held & CW_A) {
        compare_sprites();
        compare_strips();
        vars.rounds++;
    }
    for (uint8_t i = 0; cw_pads[1].held & CW_SELECT && i < 255; i++)
        *(volatile uint8_t *)0x2007 = 0;
}
