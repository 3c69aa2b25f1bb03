/* Changed cells: stamped on the screen when they change, and into each strip that they lie in.
 *
 * A block has one palette. An 8 px cell is a quarter of a block, so its stamp takes that block's.
 */
#include "ports/nes/strips.h"

enum { TILES_A_CELL = 1 << (CW_CELL_SHIFT - 3), CELL_TO_BLOCK = 4 - CW_CELL_SHIFT };
enum {
    CELL_COST = TILES_A_CELL == 1 ? NES_PACKET_COST(1) : 2 * NES_PACKET_COST(2) + NES_PACKET_COST(1)
};

static bool owed[CW_CHANGES];
static uint8_t first_owed = CW_CHANGES;
static nes_block stamp;

void cw_port_show_change(uint8_t change)
{
    owed[change] = true;
    if (change < first_owed)
        first_owed = change;
}

void nes_start_showing_changes(void)
{
    for (; first_owed < CW_CHANGES; first_owed++)
        owed[first_owed] = false;
}

NES_OUTLINED static void read_stamp(uint8_t change)
{
    cw_read(&stamp, &nes_area.stamps, (cw_change_cell[change] >> 1) * sizeof stamp, sizeof stamp);
}

/* The block of the layout that holds a change. */
CW_INLINE uint16_t block_x(uint8_t change)
{
    return (cw_change_column[change] >> CELL_TO_BLOCK) + nes_this_map_art.margin_x;
}

CW_INLINE uint16_t block_y(uint8_t change)
{
    return (cw_change_row[change] >> CELL_TO_BLOCK) + nes_this_map_art.margin_y;
}

NES_OUTLINED static void stamp_entry(uint8_t change, uint8_t entry, bool downward)
{
    read_stamp(change);
    if (TILES_A_CELL == 1) {
        bool right = cw_change_column[change] & 1, below = cw_change_row[change] & 1;
        if (downward ? right : below)
            entry += CW_STRIP_LOWER;
        if (downward ? below : right)
            nes_strip_second[entry] = stamp.tiles[0];
        else
            nes_strip_first[entry] = stamp.tiles[0];
        return;
    }
    nes_strip_first[entry] = stamp.tiles[0];
    nes_strip_second[entry] = stamp.tiles[downward ? 2 : 1];
    nes_strip_first[entry + CW_STRIP_LOWER] = stamp.tiles[downward ? 1 : 2];
    nes_strip_second[entry + CW_STRIP_LOWER] = stamp.tiles[3];
    nes_strip_palettes[entry] = stamp.palette;
}

void nes_stamp_row(void)
{
    uint16_t row = nes_strip_y - nes_this_map_art.margin_y;
    for (uint8_t change = 0; change < cw_change_count; change++) {
        if (cw_change_row[change] >> CELL_TO_BLOCK != row)
            continue;
        uint16_t along = block_x(change) - nes_strip_x;
        if (along < CW_STRIP_WIDTH)
            stamp_entry(change, along, false);
    }
}

void nes_stamp_column(void)
{
    uint16_t column = nes_strip_x - nes_this_map_art.margin_x;
    for (uint8_t change = 0; change < cw_change_count; change++) {
        if (cw_change_column[change] >> CELL_TO_BLOCK != column)
            continue;
        uint16_t along = block_y(change) - nes_strip_y;
        if (along < nes_ring_rows)
            stamp_entry(change, CW_STRIP_COLUMN + nes_ring_row_below(nes_strip_ring_row, along),
                        true);
    }
}

/* Gives false if it must wait for another frame. A column that the panel has taken is sent whole
 * when it is given back. */
NES_OUTLINED static bool send(uint8_t change)
{
    uint16_t x = block_x(change);
    uint16_t across = x - (nes_scroll_x >> 4), down = block_y(change) - (nes_scroll_y >> 4);
    if (across >= CW_STRIP_WIDTH || down >= nes_ring_rows ||
        (CW_PANEL_ROWS && across == nes_panel_takes))
        return true;
    if (!nes_afford(CELL_COST))
        return false;
    read_stamp(change);
    uint8_t ring_row = nes_ring_row_below(nes_top_ring_row, down);
    uint16_t address = nes_tile_address(x * 2, ring_row * 2);
    if (TILES_A_CELL == 1) {
        address += (cw_change_row[change] & 1) * 32 + (cw_change_column[change] & 1);
        nes_queue[nes_packet(address, 1)] = stamp.tiles[0];
        return true;
    }
    for (uint8_t tile = 0; tile < 4; tile += 2, address += 32) {
        uint8_t at = nes_packet(address, 2);
        nes_queue[at] = stamp.tiles[tile];
        nes_queue[at + 1] = stamp.tiles[tile + 1];
    }
    uint8_t index = nes_paint(x, ring_row, stamp.palette);
    nes_queue[nes_packet(nes_attribute_address(index), 1)] = nes_attributes[index];
    return true;
}

void nes_send_changes(void)
{
    if (first_owed == CW_CHANGES)
        return;
    for (; first_owed < cw_change_count; first_owed++) {
        if (owed[first_owed] && !send(first_owed))
            return;
        owed[first_owed] = false;
    }
    first_owed = CW_CHANGES;
}
