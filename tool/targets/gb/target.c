#include "tool/targets/gb/gb.h"

static const Board BOARD = {
    .name = "the Game Boy",
    .cpu = CPU_SM83,
    .home = 0x0000,
    .window = 0x4000,
    .max_banks = 256,
    .header = {0x0000, 0x0150},
    .fast = {0xFF80, 0xFFFF},
    .ram = {0xC000, 0xDE00},
    .stack = 0x200 - 64,
};

static const ArtRules RULES = {
    .console = "the Game Boy",
    .colouring = COLOURS_BY_TILE,
    .palettes = 8,
    .tiles = 256,
    .shades = TRUE,
    .piece_width = 8,
    .mirrors = TRUE,
    .patterns = 128,
};

static const Machine *const MACHINES[] = {NULL};

const Target GB_TARGET = {
    .name = "gb",
    .extension = ".gb",
    .pads = 1,
    .board = &BOARD,
    .rules = &RULES,
    .machines = MACHINES,
};
