/* Saves are read and written in a copy in RAM, two bytes to a cell. A half that has changed goes to
 * the flash before the next picture, so the other half outlasts a loss of power. */
#include "ports/intv/video.h"

#if CW_USES_SAVES
enum { WRITE_ROW, READ_ROW, ERASE_SECTOR };
enum {
    HALF_BYTES = CW_SAVE_SIZE / 2,
    HALF_CELLS = CW_INTV_SAVE_CELLS / 2,
    HALF_ROWS = HALF_CELLS / CW_INTV_FLASH_ROW,
    SECTOR_ROWS = 8,
};
_Static_assert(2 * HALF_CELLS >= HALF_BYTES, "the save has outgrown its rows of flash");

extern uint16_t cw_intv_save[CW_INTV_SAVE_CELLS], cw_intv_flash_at[2];
void cw_intv_use_flash(uint8_t command);

static uint8_t changed_halves;

static void for_rows(uint8_t half, uint8_t command, uint8_t rows)
{
    for (uint8_t row = 0; row < rows; row++) {
        cw_intv_flash_at[0] = half * HALF_CELLS + row * CW_INTV_FLASH_ROW;
        cw_intv_flash_at[1] = half * SECTOR_ROWS + row;
        cw_intv_use_flash(command);
    }
}

void cw_intv_open_save(void)
{
    for_rows(0, READ_ROW, HALF_ROWS);
    for_rows(1, READ_ROW, HALF_ROWS);
}

void cw_intv_flush_save(void)
{
    for (uint8_t half = 0; changed_halves; half++, changed_halves >>= 1) {
        if (changed_halves & 1) {
            for_rows(half, ERASE_SECTOR, 1);
            for_rows(half, WRITE_ROW, HALF_ROWS);
        }
    }
}

static uint16_t cell_of_byte(uint16_t at)
{
    return at / 2 + (at >= HALF_BYTES ? HALF_CELLS - HALF_BYTES / 2 : 0);
}

void cw_port_read_save(uint8_t count)
{
    uint8_t *bytes = cw_copy_to;
    for (uint16_t at = cw_save_at; count; count--, at++) {
        uint16_t pair = cw_intv_save[cell_of_byte(at)];
        *bytes++ = at & 1 ? pair >> 8 : pair;
    }
}

void cw_port_write_save(uint8_t count)
{
    const uint8_t *bytes = cw_copy_to;
    for (uint16_t at = cw_save_at; count; count--, at++) {
        uint16_t cell = cell_of_byte(at), pair = cw_intv_save[cell];
        cw_intv_save[cell] = at & 1 ? (pair & 0x00FF) | *bytes << 8 : (pair & 0xFF00) | *bytes;
        bytes++;
        changed_halves |= at >= HALF_BYTES ? 2 : 1;
    }
}
#endif
