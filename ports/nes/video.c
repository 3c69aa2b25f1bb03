/* Loads areas, and puts each picture together. */
#include "ports/nes/video.h"

enum { PACKET_HEADER = 4, LONGEST_PACKET = 32, BYTE_CODE = 6 }; /* see send_packet in blank.s */
enum { COLOURS_ADDRESS = 0x3F00, BLACK = 0x0F, FORBIDDEN_BLACK = 0x0D, SHADE = 0x10 };
enum { NONE = 0xFF, LAST_SPRITE_Y = 238 };

CW_SHARED cw_next_picture cw_picture;
CW_SHARED uint8_t cw_queue_end;
CW_SHARED uint16_t cw_upload_to;
cw_area_art cw_area;
cw_map_art cw_this_map_art;

static uint8_t budget, loaded_area, sent_darkness;

void cw_port_present(void)
{
    cw_hand_over();
    budget = CW_BLANK_BUDGET;
}

void cw_blank(void)
{
    if (!cw_picture.visible)
        return;
    cw_picture.visible = false;
    cw_port_present();
}

CW_OUTLINED bool cw_afford(uint8_t cost)
{
    if (cost > budget) {
        if (cw_picture.visible)
            return false;
        cw_flush();
        budget = CW_BLANK_BUDGET;
    }
    budget -= cost;
    return true;
}

CW_OUTLINED uint8_t cw_packet(uint16_t address, uint8_t count)
{
    uint8_t at = cw_queue_end, bytes = at + PACKET_HEADER;
    cw_queue_end = bytes + count;
    cw_queue[at] = address >> 8;
    cw_queue[at + 1] = address;
    cw_queue[at + 2] = (LONGEST_PACKET - count) * BYTE_CODE;
    cw_queue[at + 3] = cw_queue_end;
    return bytes;
}

CW_OUTLINED void cw_packet_from(uint16_t address, const cw_far *asset, uint16_t offset, uint8_t count)
{
    cw_read(&cw_queue[cw_packet(address, count)], asset, offset, count);
}

CW_OUTLINED static void upload(uint16_t address, const cw_far *tiles, uint8_t count)
{
    cw_copy_from = *tiles;
    cw_upload_to = address;
    cw_upload(count);
}

void cw_port_start(void)
{
    loaded_area = NONE;
    cw_picture.control = 0xA0;
    cw_sprite_floor = LAST_SPRITE_Y + 1;
    if (CW_NES_COMMON_PATTERNS)
        upload(CW_SPRITE_TILES + CW_NES_FIRST_COMMON * 2 * CW_TILE_SIZE, &cw_nes_patterns,
               (uint8_t)(CW_NES_COMMON_PATTERNS * 2));
    if (CW_PANEL_ROWS && cw_afford(CW_PACKET_COST(CW_TILE_SIZE))) {
        uint8_t at = cw_packet(CW_EMPTY_TILE * CW_TILE_SIZE, CW_TILE_SIZE);
        for (uint8_t i = 0; i < CW_TILE_SIZE; i++)
            cw_queue[(uint8_t)(at + i)] = 0;
    }
}

static void load_area(void)
{
    loaded_area = cw_this_map_art.area;
    cw_read(&cw_area, &cw_nes_areas, loaded_area * sizeof cw_area, sizeof cw_area);
    upload(0, &cw_area.tiles, cw_area.tile_count);
    if (cw_area.pattern_count)
        upload(CW_SPRITE_TILES + (CW_NES_FIRST_COMMON + CW_NES_COMMON_PATTERNS) * 2 * CW_TILE_SIZE,
               &cw_area.patterns, cw_area.pattern_count * 2);
    if (CW_NES_TILE_ANIMATIONS)
        cw_start_tile_animations();
    sent_darkness = NONE;
}

void cw_port_show_map(void)
{
    cw_blank();
    cw_read(&cw_this_map_art, &cw_nes_maps, cw_map_number * sizeof cw_this_map_art,
            sizeof cw_this_map_art);
    if (cw_this_map_art.area != loaded_area)
        load_area();
    if (CW_PANEL_ROWS)
        cw_place_panel();
    if (CW_USES_CELL_CHANGES)
        cw_start_showing_changes();
    cw_start_scrolling();
}

CW_OUTLINED static void send_colours(uint8_t darkness)
{
    if (!cw_afford(CW_PACKET_COST(sizeof cw_area.colours)))
        return;
    sent_darkness = darkness;
    uint8_t at = cw_packet(COLOURS_ADDRESS, sizeof cw_area.colours), loss = darkness * SHADE;
    for (uint8_t i = 0; i < sizeof cw_area.colours; i++) {
        uint8_t colour = cw_area.colours[i] - loss;
        cw_queue[at++] = colour & 0x80 || colour == FORBIDDEN_BLACK ? BLACK : colour;
    }
}

CW_INLINE void update_colours(void)
{
    uint8_t darkness = CW_USES_FADES ? cw_darkness : 0;
    if (darkness != sent_darkness)
        send_colours(darkness);
}

/* The most urgent has the first call on the budget. Colours show as streaks if they are written
 * outside the vertical blank, so with the screen blanked they wait until nothing can flush them. */
CW_INLINE bool prepare(void)
{
    if (CW_PANEL_ROWS)
        cw_close_tall_panel();
    bool arrived = cw_scroll();
    if (cw_picture.visible)
        update_colours();
    if (CW_PANEL_ROWS) {
        cw_send_panel();
        cw_plan_splits();
    }
    if (CW_NES_STREAMS)
        cw_stream_poses();
    if (CW_USES_CELL_CHANGES)
        cw_send_changes();
    if (CW_NES_TILE_ANIMATIONS)
        cw_animate_tiles();
    if (!cw_picture.visible) {
        update_colours();
        cw_picture.visible = true;
    }
    cw_take_turns();
    CW_HOT(cw_draw_sprites)();
    return arrived;
}

void cw_port_draw(void)
{
    while (!prepare())
        cw_port_present();
}
