/* The NES in Nestopia's libretro core. */
#include "tool/machine/libretro.h"
#include "tool/targets/nes/nes.h"

/* The core shows its host the cartridge's RAM only if that has a battery. */
static void fit_battery(guint8 *rom, gsize size)
{
    if (size > NES_HEADER_RAM) {
        rom[NES_HEADER_FLAGS] |= NES_HAS_BATTERY;
        rom[NES_HEADER_RAM] = NES_BATTERY_RAM;
    }
}

/* A chunk of a snapshot is a name, a length, a 0 that says it is not compressed, and its bytes. */
static void soil_video_memory(guint8 *state, gsize size, GRand *random)
{
    static const struct {
        char name[4];
        guint length;
    } CHUNKS[] = {{"PAL", 0x20}, {"OAM", 0x100}, {"NMT", 0x800}, {"VRM", 0x2000}};
    for (guint i = 0; i < G_N_ELEMENTS(CHUNKS); i++) {
        const char *name = CHUNKS[i].name;
        guint length = CHUNKS[i].length;
        const guint8 header[] = {name[0],           name[1], name[2], 0, length + 1,
                                 (length + 1) >> 8, 0,       0,       0};
        guint8 *chunk = memmem(state, size, header, sizeof header);
        g_assert(chunk);
        for (guint at = 0; at < length; at++)
            chunk[sizeof header + at] = g_rand_int(random) & (i == 0 ? NES_COLOURS - 1 : 0xFF);
    }
}

static const char *const OPTIONS[] = {"nestopia_favored_system", "ntsc", NULL};
static const CoreRegion REGIONS[] = {
    {0x0000, 0x0800, RETRO_MEMORY_SYSTEM_RAM, 0},
    {0x6000, 0x2000, RETRO_MEMORY_SAVE_RAM, 0},
    {0},
};

static const CoreDescription CORE = {
    .file = "nestopia_libretro.so",
    .package = "libretro-nestopia",
    .options = OPTIONS,
    .regions = REGIONS,
    .save_offset = 0x7800 - 0x6000, /* SAVE, in ports/nes/nes.inc */
    .dirty_state = soil_video_memory,
    .edit_rom = fit_battery,
};

const Machine NESTOPIA = {
    .name = "nestopia",
    .what = "Nestopia, NTSC",
    .frames_a_second = 60,
    LIBRETRO(&CORE),
};
