/* While the second pad holds `a`, each tick runs the port's assembly and its twins on a random
 * state and counts the differences. `select` writes to video memory while the picture is being
 * drawn. */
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
    nes_sprite_x = cw_random_below(600) - 100;
    nes_sprite_y = cw_random_below(600) - 100;
    cw_slot_end = vars.rounds & 1 ? CW_SLOTS : first + cw_random_below(CW_SLOTS - first);
    for (uint8_t slot = 0; slot < cw_slot_end; slot++) {
#if CW_USES_DEPTH
        cw_order[slot] = cw_random_below(cw_slot_end);
#endif
        if (slot < first)
            continue;
        uint8_t flags = cw_random();
        CW_BYTE(slot, FLAGS) = flags < 32 ? 0 : flags < 64 ? CW_IS_LIVE | CW_IS_HIDDEN : CW_IS_LIVE;
        CW_SET_WORD(slot, X, nes_sprite_x + random_offset());
        CW_SET_WORD(slot, Y, nes_sprite_y + random_offset());
        CW_SET_WORD(slot, POSE, cw_random_below(CW_POSES));
#if CW_USES_LIFT
        CW_BYTE(slot, LIFT) = flags & 1 ? cw_random_below(40) : 0;
#endif
    }
    nes_first_turn = cw_random_below(cw_slot_end);
    nes_turn_backward = cw_random_below(2);
    cw_favoured = cw_random_below(4) ? cw_random_below(CW_SLOTS) : 0xFF;
#if CW_USES_DEPTH
    cw_in_order = !cw_random_below(4);
#endif
}

static void compare_sprites(void)
{
    uint8_t real_end = cw_slot_end, real_floor = nes_sprite_floor, sprites_before = nes_sprites_end;
    invent_actors(real_end);
    nes_sprite_floor = 239 - 8 * cw_random_below(6);
    copy(before, nes_oam, 256);
    nes_draw_sprites_twin();
    uint8_t sprites = nes_sprites_end;
    copy(expected, nes_oam, 256);
    copy(nes_oam, before, 256);
    nes_sprites_end = sprites_before;
    nes_draw_sprites();

    vars.wrong += nes_sprites_end != sprites;
    for (uint8_t i = 0; i < 64; i++) /* a hidden sprite's X does not matter */
        compare(&nes_oam[4 * i], &expected[4 * i],
                i < sprites || i >= 64 - CW_NES_RESERVED_SPRITES ? 4 : 3);
    vars.sprites_seen += sprites;
    vars.full_tables += sprites == 64 - CW_NES_RESERVED_SPRITES;
    while (cw_slot_end > real_end)
        CW_BYTE(--cw_slot_end, FLAGS) = 0;
    nes_sprite_floor = real_floor;
}

static void compare_fill(void (*twin)(void), void (*assembly)(void), uint8_t first, uint8_t count)
{
    uint8_t *const PARTS[] = {nes_strip_first, nes_strip_second, nes_strip_first + CW_STRIP_LOWER,
                              nes_strip_second + CW_STRIP_LOWER, nes_strip_palettes};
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
    for (uint8_t i = 0; i < sizeof nes_attributes; i++)
        before[i] = nes_attributes[i] = noise = noise * 5 + 1;
    twin();
    copy(expected, nes_attributes, sizeof nes_attributes);
    copy(nes_attributes, before, sizeof nes_attributes);
    assembly();
    compare(nes_attributes, expected, sizeof nes_attributes);
}

static void compare_strips(void)
{
    uint8_t real_rows = nes_ring_rows;
    nes_ring_rows = 6 + cw_random_below(10);
    nes_strip_ring_row = cw_random_below(nes_ring_rows);
    nes_strip_x =
        cw_random_below(cw_map_width / 16 + 2 * nes_this_map_art.margin_x - CW_STRIP_WIDTH + 1);
    nes_strip_y =
        cw_random_below(cw_map_height / 16 + 2 * nes_this_map_art.margin_y - nes_ring_rows + 1);
    compare_fill(nes_fill_row_twin, nes_fill_row, 0, CW_STRIP_WIDTH);
    compare_colours(nes_colour_row_twin, nes_colour_row);
    compare_fill(nes_fill_column_twin, nes_fill_column, CW_STRIP_COLUMN, nes_ring_rows);
    compare_colours(nes_colour_column_twin, nes_colour_column);
    nes_ring_rows = real_rows;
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
