/* The native game as a libretro core that needs no content. */
#include <libretro.h>

#include "include/cartwright/pad.h"
#include "ports/desktop/desktop.h"

static retro_environment_t environment;
static retro_video_refresh_t show_picture;
static retro_audio_sample_batch_t play_samples;
static retro_input_poll_t poll_input;
static retro_input_state_t is_held;

unsigned retro_api_version(void)
{
    return RETRO_API_VERSION;
}

void retro_get_system_info(struct retro_system_info *info)
{
    /* RetroArch names the save after the core. */
    *info = (struct retro_system_info){
        .library_name = cw_game_name, .library_version = "1", .valid_extensions = ""};
}

void retro_get_system_av_info(struct retro_system_av_info *info)
{
    *info = (struct retro_system_av_info){
        .geometry = {CW_SCREEN_WIDTH, CW_SCREEN_HEIGHT, CW_SCREEN_WIDTH, CW_SCREEN_HEIGHT, 0},
        .timing = {.fps = 60, .sample_rate = CW_SAMPLE_RATE},
    };
}

unsigned retro_get_region(void)
{
    return RETRO_REGION_NTSC;
}

void retro_set_environment(retro_environment_t callback)
{
    environment = callback;
    environment(RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME, &(bool){true});
}

void retro_set_video_refresh(retro_video_refresh_t callback)
{
    show_picture = callback;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback)
{
    play_samples = callback;
}

void retro_set_input_poll(retro_input_poll_t callback)
{
    poll_input = callback;
}

void retro_set_input_state(retro_input_state_t callback)
{
    is_held = callback;
}

static uint8_t read_pad(unsigned pad)
{
    static const uint8_t BUTTONS[][2] = {
        {RETRO_DEVICE_ID_JOYPAD_UP, CW_UP},       {RETRO_DEVICE_ID_JOYPAD_DOWN, CW_DOWN},
        {RETRO_DEVICE_ID_JOYPAD_LEFT, CW_LEFT},   {RETRO_DEVICE_ID_JOYPAD_RIGHT, CW_RIGHT},
        {RETRO_DEVICE_ID_JOYPAD_A, CW_A},         {RETRO_DEVICE_ID_JOYPAD_B, CW_B},
        {RETRO_DEVICE_ID_JOYPAD_START, CW_START}, {RETRO_DEVICE_ID_JOYPAD_SELECT, CW_SELECT},
    };
    uint8_t held = 0;
    for (size_t i = 0; i < sizeof BUTTONS / sizeof *BUTTONS; i++)
        if (is_held(pad, RETRO_DEVICE_JOYPAD, 0, BUTTONS[i][0]))
            held |= BUTTONS[i][1];
    return held;
}

static void play_sound(void)
{
    static int16_t pairs[CW_FRAME_SAMPLES][2];
    const int16_t *samples = cw_desktop_sound();
    for (size_t i = 0; CW_USES_SOUND && i < CW_FRAME_SAMPLES; i++)
        pairs[i][0] = pairs[i][1] = samples[i];
    play_samples(&pairs[0][0], CW_FRAME_SAMPLES);
}

void retro_run(void)
{
    poll_input();
    show_picture(cw_desktop_frame(read_pad(0), read_pad(1)), CW_SCREEN_WIDTH, CW_SCREEN_HEIGHT,
                 CW_SCREEN_WIDTH * sizeof(uint32_t));
    play_sound();
}

size_t retro_get_memory_size(unsigned memory)
{
    return CW_USES_SAVES && memory == RETRO_MEMORY_SAVE_RAM ? CW_SAVE_SIZE : 0;
}

/* libretro fixes these functions' parameters, and requires even those that a core has no use for.
 */
#pragma clang diagnostic ignored "-Wunused-parameter"

void *retro_get_memory_data(unsigned memory)
{
#if CW_USES_SAVES
    if (memory == RETRO_MEMORY_SAVE_RAM)
        return cw_desktop_save;
#endif
    return NULL;
}

bool retro_load_game(const struct retro_game_info *game)
{
    return environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT,
                       &(enum retro_pixel_format){RETRO_PIXEL_FORMAT_XRGB8888});
}

/* There is no snapshot and no cheat, and the game is reset by loading the core again. */
// clang-format off
void retro_init(void) {}
void retro_deinit(void) {}
void retro_reset(void) {}
void retro_unload_game(void) {}
void retro_set_audio_sample(retro_audio_sample_t callback) {}
void retro_set_controller_port_device(unsigned port, unsigned device) {}
void retro_cheat_reset(void) {}
void retro_cheat_set(unsigned index, bool enabled, const char *code) {}
size_t retro_serialize_size(void) { return 0; }
bool retro_serialize(void *data, size_t size) { return false; }
bool retro_unserialize(const void *data, size_t size) { return false; }
bool retro_load_game_special(unsigned type, const struct retro_game_info *info, size_t count) { return false; }
// clang-format on
