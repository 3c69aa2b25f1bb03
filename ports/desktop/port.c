/* The desktop's frames, pads, ROM and saves. picture.c draws. */
#include "ports/desktop/desktop.h"

uint8_t cw_actor_bytes[CW_SLOTS * CW_SLOT_STEP];
uint32_t cw_map_frames;

uint8_t cw_desktop_pads[2];
static uint8_t loading;

void cw_desktop_step(uint8_t first_pad, uint8_t second_pad)
{
    static uint8_t started;
    cw_desktop_pads[0] = first_pad;
    cw_desktop_pads[1] = second_pad;
    if (!started) {
        started = 1;
        cw_port_start();
        cw_start();
    }
    if (loading && cw_shown.visible)
        loading = 0;
    else
        cw_frame();
    cw_port_present();
}

const uint32_t *cw_desktop_frame(uint8_t first_pad, uint8_t second_pad)
{
    cw_desktop_step(first_pad, second_pad);
    return cw_desktop_picture();
}

void cw_port_start(void)
{
}

void cw_port_present(void)
{
    cw_map_frames++;
}

/* A load takes a frame without a tick here too. No frame is ever late, so the ticks that last
 * longer than a frame here are those for which a console may take its time. */
void cw_port_show_map(void)
{
    loading = 1;
    cw_map_frames = 0;
}

uint8_t cw_port_is_50hz(void)
{
    return 0;
}

uint8_t cw_port_pad(uint8_t pad)
{
    return cw_desktop_pads[pad];
}

void cw_port_copy(uint8_t count)
{
    __builtin_memcpy(cw_copy_to, cw_rom_at(cw_copy_from), count);
}

#if CW_USES_SAVES
uint8_t cw_desktop_save[CW_SAVE_SIZE];
int32_t cw_desktop_writes_left = INT32_MAX; /* lowered to play a power cut */

void cw_port_read_save(uint8_t count)
{
    __builtin_memcpy(cw_copy_to, &cw_desktop_save[cw_save_at], count);
}

/* A save takes a frame without a tick, as a load does. */
void cw_port_write_save(uint8_t count)
{
    loading = 1;
    for (uint8_t i = 0; i < count && --cw_desktop_writes_left >= 0; i++)
        cw_desktop_save[cw_save_at + i] = ((const uint8_t *)cw_copy_to)[i];
}
#endif
