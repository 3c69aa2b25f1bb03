/* From C, assembly and assets to a cartridge for the CP1610, with no other program's help.
 *
 * Code and constants are always visible. So are the assets, if they fit. If not, Board.window stops
 * being part of that ROM and shows one page at a time of those left over, and the assembly is read
 * with CW_PAGED as 1. The bank of a far reference is its page. An asset has a byte in each cell.
 *
 * Cartridge.rom is the blocks of the visible ROM that hold anything, in order, and then the pages.
 * Each cell is two bytes, high first.
 */
#pragma once

#include "tool/link/cartridge.h"

enum { CELLS = 0x10000, BLOCK_CELLS = 0x100, PAGE_CELLS = 0x2000 };

typedef struct CellMap {
    gboolean has_block[CELLS / BLOCK_CELLS];
    guint pages;
    /* For each byte of RAM, as C counts them: twice the address of its cell, plus 1 for the high
     * half. */
    guint32 bytes[CELLS];
} CellMap;

/* Of the Board it uses `name`, `ram`, `window`, `max_banks` and `spans`. */
Cartridge *cp1610_link(const CartridgeParts *parts, GError **error);

/* Every cell, from assembly that gives its own addresses and needs nothing else. */
guint16 *cp1610_assemble_alone(const char *path, GError **error);
