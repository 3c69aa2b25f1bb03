/* Small things that several parts of the engine use. */
#include "engine/engine.h"

const uint8_t cw_bits[8] = {0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80};

void cw_list_drop(uint8_t *list, uint8_t *count, uint8_t slot)
{
    uint8_t kept = 0, length = *count;
    for (uint8_t i = 0; i < length; i++)
        if (list[i] != slot)
            list[kept++] = list[i];
    *count = kept;
}
