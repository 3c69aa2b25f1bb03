#include "tool/targets/target.h"
#include "tool/targets/versions.h"

static const Board BOARD = {
    .name = "the MSX",
    .cpu = CPU_Z80,
    .home = 0x4000,
    .window = 0x8000,
    .max_banks = 256,
    .header = {0x4000, 0x4018},
    .ram = {0xC000, 0xFC00},
    .stack = 0x1FD - 64,
};

/* As openMSX shows a TMS9918A. Colour 0 is transparent. */
static const Colour COLOURS[16] = {
    0,          0xFF000500, 0xFF3CC548, 0xFF73D97C, 0xFF5B60DF, 0xFF8282EE, 0xFFBD6950, 0xFF62E4EB,
    0xFFDD7059, 0xFFFE927C, 0xFFCCCC5C, 0xFFDDD886, 0xFF37AF40, 0xFFB970B5, 0xFFCAD3C9, 0xFFF9FFF8,
};

static const ArtRules RULES = {
    .console = "the MSX",
    .gamut = {COLOURS, G_N_ELEMENTS(COLOURS)},
    .versions = MSX_VERSIONS,
    .colouring = COLOURS_BY_ROW,
    .tiles = 255, /* and one that is black, for fades */
    .piece_width = 16,
    .one_colour = TRUE,
    .patterns = 64,
};

static const Machine *const MACHINES[] = {NULL};

const Target MSX_TARGET = {
    .name = "msx",
    .extension = ".rom",
    .pads = 2,
    .board = &BOARD,
    .rules = &RULES,
    .machines = MACHINES,
};
