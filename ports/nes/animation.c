/* Animated tiles. They keep the game's time, so they run alike at 50 Hz. One that the budget cannot
 * take shows late, and loses no time by it. */
#include "ports/nes/video.h"

enum { MOST = CW_NES_TILE_ANIMATIONS ? CW_NES_TILE_ANIMATIONS : 1, LONG_WAIT = 0x4000 };
enum { FRAME_SIZE = sizeof(uint16_t) + NES_TILE_SIZE };

static uint16_t offsets[MOST]; /* of the frame that shows */
static uint16_t due[MOST], soonest;
static nes_tile_animation animation;

NES_OUTLINED static void read_animation(uint8_t number)
{
    cw_read(&animation, &nes_area.animations, number * sizeof animation, sizeof animation);
}

NES_OUTLINED static void add_frame_time(uint8_t number)
{
    static uint16_t ticks;
    cw_read(&ticks, &animation.frames, offsets[number], sizeof ticks);
    due[number] += ticks;
}

void nes_start_tile_animations(void)
{
    soonest = cw_clock.ticks;
    for (uint8_t number = 0; number < nes_area.animation_count; number++) {
        offsets[number] = 0;
        due[number] = soonest;
        read_animation(number);
        add_frame_time(number);
    }
}

NES_OUTLINED static void advance(uint8_t number)
{
    read_animation(number);
    uint16_t offset = offsets[number] + FRAME_SIZE;
    offsets[number] = offset = offset == animation.frames_size ? 0 : offset;
    add_frame_time(number);
    nes_packet_from(animation.tile * NES_TILE_SIZE, &animation.frames, offset + sizeof(uint16_t),
                    NES_TILE_SIZE);
}

void nes_animate_tiles(void)
{
    uint16_t now = cw_clock.ticks;
    if ((int16_t)(now - soonest) < 0)
        return;
    int16_t least = LONG_WAIT;
    for (uint8_t number = 0; number < nes_area.animation_count; number++) {
        if ((int16_t)(now - due[number]) >= 0 && nes_afford(NES_PACKET_COST(NES_TILE_SIZE)))
            advance(number);
        int16_t wait = due[number] - now;
        if (wait < least)
            least = wait;
    }
    soonest = now + least;
}
