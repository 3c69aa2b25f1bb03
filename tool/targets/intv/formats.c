/* The two kinds of file that emulators and flash cartridges take. A .bin is Cartridge.rom as it is.
 */
#include "tool/targets/intv/intv.h"

enum {
    BLOCKS = CELLS / BLOCK_CELLS,
    BLOCK_BYTES = 2 * BLOCK_CELLS,
    BLOCKS_A_BANK = 8, /* the Intellicart maps 2K cells at a time */
    BANKS = BLOCKS / BLOCKS_A_BANK,
    READABLE = 1,
    WRITABLE = 2,
    CHAPTER_CELLS = 0x1000, /* what one write turns to another page */
};

/* Finds the next run of blocks, from `*end`. */
static gboolean next_run(const CellMap *map, guint *start, guint *end)
{
    for (*start = *end; *start < BLOCKS && !map->has_block[*start];)
        ++*start;
    for (*end = *start; *end < BLOCKS && map->has_block[*end];)
        ++*end;
    return *start < BLOCKS;
}

/* CRC-16/CCITT-FALSE of everything from `start` on. */
static void append_checksum(GByteArray *file, guint start)
{
    guint16 sum = 0xFFFF;
    for (guint i = start; i < file->len; i++) {
        sum ^= file->data[i] << 8;
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum & 0x8000 ? 0x1021 : 0);
    }
    g_byte_array_append(file, (guint8[]){sum >> 8, sum & 0xFF}, 2);
}

/* For each bank what may be done in it, and then its first and last blocks: the even banks', and
 * then the odd ones'. */
static void append_tables(GByteArray *file, const CellMap *map, gboolean declares_ram)
{
    guint8 tables[BANKS / 2 + BANKS] = {0};
    for (guint bank = 0; bank < BANKS; bank++) {
        guint uses = 0, blocks = 0;
        for (guint i = 0; i < BLOCKS_A_BANK; i++) {
            guint block = bank * BLOCKS_A_BANK + i, address = block * BLOCK_CELLS;
            gboolean is_ram = declares_ram && address >= CW_INTV_RAM && address < CW_INTV_RAM_END;
            uses |= is_ram ? READABLE | WRITABLE : map->has_block[block] ? READABLE : 0;
            blocks |= (is_ram || map->has_block[block]) << i;
        }
        tables[bank / 2] |= uses << bank % 2 * 4;
        tables[BANKS / 2 + bank % 2 * BANKS / 2 + bank / 2] =
            blocks ? g_bit_nth_lsf(blocks, -1) << 4 | g_bit_nth_msf(blocks, -1) : BLOCKS_A_BANK - 1;
    }
    g_byte_array_append(file, tables, sizeof tables);
    append_checksum(file, file->len - sizeof tables);
}

GByteArray *intv_rom(const Cartridge *cartridge, gboolean declares_ram)
{
    enum { SIGNATURE = 0xA8 };
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (guint8[]){SIGNATURE, 0, 0xFF}, 3);
    const guint8 *bytes = cartridge->rom->data;
    for (guint start, end = 0; next_run(cartridge->cells, &start, &end);) {
        guint from = file->len;
        g_byte_array_append(file, (guint8[]){start, end - 1}, 2);
        g_byte_array_append(file, bytes, (end - start) * BLOCK_BYTES);
        append_checksum(file, from);
        bytes += (end - start) * BLOCK_BYTES;
        file->data[1]++;
        file->data[2]--;
    }
    append_tables(file, cartridge->cells, declares_ram);
    return file;
}

char *intv_cfg(const Cartridge *cartridge, gboolean saves)
{
    GString *text = g_string_new("[mapping]\n");
    guint at = 0;
    for (guint start, end = 0; next_run(cartridge->cells, &start, &end);) {
        guint size = (end - start) * BLOCK_CELLS;
        g_string_append_printf(text, "$%04X - $%04X = $%04X\n", at, at + size - 1,
                               start * BLOCK_CELLS);
        at += size;
    }
    for (guint i = 0; i < cartridge->cells->pages * PAGE_CELLS; i += CHAPTER_CELLS)
        g_string_append_printf(text, "$%04X - $%04X = $%04X PAGE %X\n", at + i,
                               at + i + CHAPTER_CELLS - 1, CW_INTV_WINDOW + i % PAGE_CELLS,
                               i / PAGE_CELLS);
    if (saves) /* JLP brings its RAM, and four sectors are the least flash that it has */
        g_string_append(text, "\n[vars]\njlp = 3\njlp_flash = 4\n");
    else
        g_string_append_printf(text, "\n[memattr]\n$%04X - $%04X = RAM 16\n", CW_INTV_RAM,
                               CW_INTV_RAM_END - 1);
    return g_string_free(text, FALSE);
}
