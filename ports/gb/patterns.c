/* Pixels that are loaded into video memory: sprite patterns, streamed poses and animated tiles. */
#include "ports/gb/video.h"

/* A pattern is two tiles. */
static void load_patterns(const cw_far *patterns, uint8_t first_tile, uint8_t count)
{
    cw_copy_from = *patterns;
    gb_video_at = GB_TILES + first_tile * GB_TILE_BYTES;
    if (count)
        gb_load_tiles(count * 2);
}

void gb_load_common_patterns(void)
{
    load_patterns(&gb_common_patterns, (uint8_t)(CW_GB_FIRST_COMMON * 2), CW_GB_COMMON_PATTERNS);
#if CW_GB_STREAMS
    for (uint8_t i = 0; i < CW_GB_STREAMS; i++)
        cw_read(&gb_streams[i].room, &gb_rooms, i * 2, 2);
#endif
}

void gb_load_area_patterns(void)
{
    uint8_t first_tile = (uint8_t)((CW_GB_FIRST_COMMON + CW_GB_COMMON_PATTERNS) * 2);
    load_patterns(&gb_area.patterns, first_tile, gb_area.pattern_count);
}

#if CW_GB_STREAMS
void gb_load_streams(void)
{
    for (uint8_t i = 0; i < CW_GB_STREAMS; i++) {
        gb_stream *stream = &gb_streams[i];
        if (stream->loaded == stream->wanted)
            continue;
        stream->loaded = stream->wanted;
        gb_sheet sheet;
        cw_read(&sheet, &gb_sheets, (stream->wanted - 1) * sizeof sheet, sizeof sheet);
        load_patterns(&sheet.patterns, stream->room, sheet.count);
    }
}
#endif

#if CW_GB_ANIMATIONS
enum { TILES_A_FRAME = 4 };

/* Each animation's next step, and the frame on which that is due. A late step delays no other. */
static cw_far steps[CW_GB_ANIMATIONS];
static uint16_t due[CW_GB_ANIMATIONS];
static uint16_t now, frames_to_rest;
static uint8_t turn; /* the search goes on from here, so that none is starved */

void gb_start_animations(void)
{
    for (uint8_t i = 0; i < gb_area.animation_count; i++) {
        cw_read(&steps[i], &gb_area.animations, i * sizeof(cw_far), sizeof(cw_far));
        due[i] = now;
    }
    frames_to_rest = 0;
    turn = 0;
}

static void take_step(uint8_t i)
{
    gb_tile_step step;
    cw_read(&step, &steps[i], 0, sizeof step);
    cw_copy_from.address += sizeof step + (gb_is_colour ? GB_TILE_BYTES : 0);
    gb_video_at = step.video_address;
    gb_load_tiles(1);
    steps[i] = step.next;
    due[i] += step.frames;
    /* Where the budget cannot keep up, the animation slows down. */
    if ((int16_t)(due[i] - now) < 0)
        due[i] = now;
}

static __attribute__((noinline)) void take_due_steps(void)
{
    uint8_t budget = TILES_A_FRAME;
    int16_t soonest = INT16_MAX;
    for (uint8_t left = gb_area.animation_count; left; left--) {
        if ((int16_t)(due[turn] - now) <= 0) {
            if (!budget--)
                return;
            take_step(turn);
        }
        int16_t wait = due[turn] - now;
        if (wait < soonest)
            soonest = wait;
        if (++turn == gb_area.animation_count)
            turn = 0;
    }
    frames_to_rest = soonest ? soonest - 1 : 0;
}

void gb_animate_tiles(void)
{
    static uint8_t waited;
    if (frames_to_rest)
        frames_to_rest--;
    else if (!cw_should_wait(&waited))
        take_due_steps();
    now++;
}
#endif
