/* Reading assets, which lie in any bank. */
#pragma once

#include <stdint.h>

typedef struct __attribute__((packed)) {
    uint16_t address;
    uint8_t bank;
} cw_far;

/* The port's: copies 1 to 255 bytes to RAM, and leaves these two and the visible bank as they were.
 */
extern cw_far cw_copy_from;
extern void *cw_copy_to;
void cw_port_copy(uint8_t count);

static inline __attribute__((always_inline)) void cw_read(void *to, const cw_far *asset,
                                                          uint16_t offset, uint8_t count)
{
    cw_copy_from.address = asset->address + offset;
    cw_copy_from.bank = asset->bank;
    cw_copy_to = to;
    cw_port_copy(count);
}
