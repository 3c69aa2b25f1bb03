/* The first button pressed chooses what the game does on every tick from then on. */
#include "engine/engine.h"
#include "ports/gb/video.h"

uint8_t maps_differ(void);
void step_over_sprites(void);

/* Near the screen, or a multiple of 256 px from there. */
static int16_t random_place(int16_t screen, uint8_t size)
{
    uint8_t choice = (uint8_t)cw_random();
    int16_t place =
        choice & 1 || vars.rounds & 1 ? cw_random_below(size) : cw_random_below(size + 260) - 130;
    return screen + place + (choice < 16 ? 256 : choice < 32 ? -256 : 0);
}

static void invent_picture(uint8_t slot)
{
    CW_SET_WORD(slot, X, random_place(gb_screen_x, CW_SCREEN_WIDTH));
    CW_SET_WORD(slot, Y, random_place(gb_screen_y, CW_SCREEN_HEIGHT));
    CW_SET_WORD(slot, POSE, cw_random_below(CW_POSES));
#if CW_USES_LIFT
    CW_BYTE(slot, LIFT) = cw_random_below(4) ? 0 : (uint8_t)cw_random();
#endif
}

/* All that drawing changes. */
typedef struct {
    gb_sprite sprites[40];
    uint8_t bytes;
#if CW_GB_STREAMS
    gb_stream streams[CW_GB_STREAMS];
#endif
} drawn;

static bool exchange(void *kept, void *live, uint8_t size)
{
    bool different = false;
    for (uint8_t *a = kept, *b = live; size; size--, a++, b++) {
        uint8_t byte = *a;
        different |= byte != *b;
        *a = *b;
        *b = byte;
    }
    return different;
}

/* Gives whether the two were different. */
static bool exchange_drawn(drawn *other)
{
    bool different = exchange(other->sprites, gb_sprites, sizeof other->sprites);
    different |= exchange(&other->bytes, &gb_sprite_bytes, 1);
#if CW_GB_STREAMS
    different |= exchange(other->streams, gb_streams, sizeof other->streams);
#endif
    return different;
}

/* Both start from the sprites of the last picture. */
static void compare_sprites(void)
{
    static drawn other, copy;
    static uint8_t real_flags[CW_SLOTS];
    uint8_t real_end = cw_slot_end;
    exchange_drawn(&other);
    copy = other;
    exchange_drawn(&copy);

    cw_slot_end = cw_random_below(4) ? CW_SLOTS : cw_random_below(CW_SLOTS);
    for (uint8_t slot = 0; slot < CW_SLOTS; slot++) {
        real_flags[slot] = CW_BYTE(slot, FLAGS);
        uint8_t flags = (uint8_t)cw_random();
        CW_BYTE(slot, FLAGS) = flags < 48 ? flags << 2 : (flags | CW_IS_LIVE) & ~CW_IS_HIDDEN;
        invent_picture(slot);
    }
    gb_first_slot = cw_slot_end ? cw_random_below(cw_slot_end) : 0;
    cw_favoured = cw_random_below(8) ? cw_random_below(CW_SLOTS) : CW_NOBODY;
#if CW_USES_DEPTH
    static uint8_t order[CW_SLOTS];
    for (uint8_t i = 0; i < cw_slot_end; i++)
        order[i] = cw_random_below(cw_slot_end);
    exchange(order, cw_order, CW_SLOTS);
    cw_in_order = !cw_random_below(3);
#endif

    gb_draw_actors_twin();
    vars.sprites_seen += gb_sprite_bytes / 4;
    vars.full_tables += gb_sprite_bytes / 4 >= CW_GB_SPRITES - 1;
    exchange_drawn(&other);
    gb_draw_actors();
    vars.wrong_sprites += exchange_drawn(&other);

#if CW_USES_DEPTH
    exchange(order, cw_order, CW_SLOTS);
#endif
    cw_slot_end = real_end;
    for (uint8_t slot = 0; slot < CW_SLOTS; slot++)
        CW_BYTE(slot, FLAGS) = real_flags[slot];
    CW_SET_WORD(cw_player, X, 0);
    CW_SET_WORD(cw_player, Y, 0);
}

static void clear_maps(void)
{
    for (gb_video_at = GB_RING; gb_video_at < GB_WINDOW + 1024; gb_video_at++) {
        gb_put_tile(0);
        gb_put_palette(0);
    }
}

/* The twin draws in one map, and the assembly in the other. */
static void compare_strips(void)
{
    uint8_t shape = vars.rounds % (2 + CW_USES_CELL_CHANGES);
    uint16_t place = cw_random() & 0x3DE;
    gb_strip_column = cw_random_below(cw_map_width / 16 - 7) - 1;
    gb_strip_row = cw_random_below(cw_map_height / 16) - 1;
    gb_block = cw_random_below(256) + (cw_random_below(2) ? 0 : 4 * 256);

    gb_video_at = GB_RING + place;
    if (shape == 0)
        gb_draw_row_twin();
    else if (shape == 1)
        gb_draw_column_twin();
    else
        gb_draw_block_twin();
    vars.strips_seen += maps_differ();

    gb_video_at = GB_WINDOW + place;
    if (shape == 0)
        gb_draw_row();
    else if (shape == 1)
        gb_draw_column();
#if CW_USES_CELL_CHANGES
    else
        gb_draw_block();
#endif
    vars.wrong_strips += maps_differ();
}

static void break_a_rule(void)
{
    volatile uint8_t *const status = (uint8_t *)0xFF41, *const control = (uint8_t *)0xFF40;
    volatile uint8_t *const dma = (uint8_t *)0xFF46, *const tiles = (uint8_t *)GB_TILES;
    while ((*status & 3) != 2)
        continue;
    if (vars.mode == CW_LEFT)
        *control = 0;
    else if (vars.mode == CW_RIGHT)
        *dma = 0xC0;
    else if (vars.mode == CW_DOWN)
        step_over_sprites();
    else
        for (uint8_t i = 0; i < 20; i++)
            tiles[i] = 0;
}

void check(void)
{
    if (!vars.mode) {
        vars.mode = cw_pads[0].held;
        cw_camera_look_at(cw_map_width / 2, cw_map_height / 2);
        return;
    }
    if (vars.mode == CW_A) {
        if (!vars.rounds)
            clear_maps();
        compare_sprites();
        compare_strips();
    } else if (vars.mode == CW_B) {
        invent_picture(cw_player);
        CW_BYTE(cw_player, WAIT) = 0;
    } else {
        break_a_rule();
    }
    vars.rounds++;
}
