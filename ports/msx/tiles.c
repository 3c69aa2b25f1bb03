/* The patterns of tiles and sprites: loading an area's, and animating its tiles. */
#include "ports/msx/video.h"

enum { THIRDS = 3, TILE_BYTES = 8, TILES_A_FRAME = 4 };

AreaAssets cw_msx_area;

static void send(uint16_t size)
{
    for (uint8_t pages = size >> 8; pages; pages--)
        cw_msx_send(0);
    if ((uint8_t)size)
        cw_msx_send((uint8_t)size);
}

static void load_patterns(const cw_far *patterns, uint8_t first, uint8_t count)
{
    vdp_write_at(CW_MSX_SPRITE_PATTERNS + first * CW_MSX_PATTERN_BYTES);
    cw_msx_from = *patterns;
    send(count * CW_MSX_PATTERN_BYTES);
}

void cw_msx_start_tiles(void)
{
#if CW_MSX_COMMON
    load_patterns(&cw_msx_common_patterns, CW_MSX_FIRST_COMMON, CW_MSX_COMMON);
#endif
#if CW_USES_FADES
    for (uint16_t third = 0; third < THIRDS * CW_MSX_THIRD; third += CW_MSX_THIRD) {
        vdp_write_at(CW_MSX_TILE_COLOURS + third + CW_MSX_BLACK_TILE * TILE_BYTES);
        for (uint8_t left = TILE_BYTES; left; left--)
            cw_msx_put(CW_MSX_BLACK << 4 | CW_MSX_BLACK);
    }
#endif
}

#if CW_USES_TILE_ANIMATION && CW_MSX_ANIMATIONS
/* Times are in 60ths of a second, and wrap. */
static uint16_t now, soonest, due[CW_MSX_ANIMATIONS];
static uint16_t frame_addresses[CW_MSX_ANIMATIONS];
static uint8_t frame_banks[CW_MSX_ANIMATIONS], next_animation, frames_since_extra;
static TileFrame frame;

/* Reads a tile's next frame, and leaves cw_msx_from at its pattern. */
static void advance(uint8_t animation)
{
    cw_msx_from.address = frame_addresses[animation];
    cw_msx_from.bank = frame_banks[animation];
    cw_read(&frame, &cw_msx_from, 0, sizeof frame);
    cw_msx_from.address += sizeof frame;
    frame_addresses[animation] = frame.next;

    /* A tile that had to wait keeps in step with the others, unless it is a whole frame behind. */
    uint16_t next = due[animation] + frame.ticks;
    due[animation] = (int16_t)(next - now) < 0 ? now : next;
}

CW_INLINE void queue_frame(void)
{
    cw_msx_word = (VDP_WRITE | CW_MSX_TILE_PATTERNS) + frame.tile * TILE_BYTES;
    cw_msx_queue(TO_EACH_THIRD);
    cw_msx_units_left--;
    if (!frame.recolours)
        return;
    cw_msx_from.address += TILE_BYTES;
    cw_msx_word += CW_MSX_TILE_COLOURS - CW_MSX_TILE_PATTERNS;
    cw_msx_queue(TO_EACH_THIRD);
    cw_msx_units_left--;
}

/* The first frames came with the area's tiles. */
static void start_animations(void)
{
    static cw_far first;
    now = soonest = 0;
    next_animation = 0;
    for (uint8_t animation = 0; animation < cw_msx_area.animation_count; animation++) {
        cw_read(&first, &cw_msx_area.animations, animation * sizeof first, sizeof first);
        frame_addresses[animation] = first.address;
        frame_banks[animation] = first.bank;
        due[animation] = 0;
        advance(animation);
    }
}

void cw_msx_animate_tiles(void)
{
    now++;
    if (cw_port_is_50hz() && ++frames_since_extra == 5) {
        frames_since_extra = 0;
        now++;
    }
    if ((int16_t)(soonest - now) > 0)
        return;

    uint8_t allowed = TILES_A_FRAME;
    int16_t least = INT16_MAX;
    for (uint8_t left = cw_msx_area.animation_count; left; left--) {
        uint8_t animation = next_animation;
        if ((int16_t)(due[animation] - now) <= 0) {
            if (cw_msx_units_left < 2 || !allowed--)
                return;
            advance(animation);
            queue_frame();
        }
        int16_t wait = (int16_t)(due[animation] - now);
        if (wait < least)
            least = wait;
        next_animation =
            (uint8_t)(animation + 1) == cw_msx_area.animation_count ? 0 : animation + 1;
    }
    soonest = now + least;
}
#endif

void cw_msx_load_area(uint16_t area)
{
    cw_read(&cw_msx_area, &cw_msx_areas, area * sizeof cw_msx_area, sizeof cw_msx_area);
    uint16_t size = cw_msx_area.tile_count * TILE_BYTES;
    for (uint16_t third = 0; third < THIRDS * CW_MSX_THIRD; third += CW_MSX_THIRD) {
        cw_msx_from = cw_msx_area.tiles;
        vdp_write_at(CW_MSX_TILE_PATTERNS + third);
        send(size);
        vdp_write_at(CW_MSX_TILE_COLOURS + third);
        send(size);
    }
    load_patterns(&cw_msx_area.patterns, CW_MSX_FIRST_COMMON + CW_MSX_COMMON,
                  cw_msx_area.pattern_count);
#if CW_USES_TILE_ANIMATION && CW_MSX_ANIMATIONS
    start_animations();
#endif
}
