/* The twin of cw_intv_draw_actors.
 *
 * Each hardware sprite has two cards of GRAM to itself, which are loaded whenever it is to show
 * another pattern. When the sprites run out, the actor that went without comes first next time.
 */
#include <stdbool.h>

#include "ports/intv/video.h"

enum { PATTERN_CELLS = 2 * CW_INTV_CARD_CELLS, PATTERN_BYTES = 2 * PATTERN_CELLS };

CW_SHARED SpriteField cw_intv_field;
CW_SHARED uint8_t cw_intv_turn, cw_intv_is_crowded;

static uint8_t used;

static uint16_t piece_word(uint16_t piece, uint8_t word)
{
    return fetch_word(piece + word);
}

/* Gives false if there is no time to load it. */
static bool load_pattern(uint16_t pattern, uint8_t cut)
{
    uint16_t room = GRAM + used * PATTERN_BYTES;
    if (cw_intv_sprites[used * SPRITE_CELLS + SPRITE_PATTERN] == (uint16_t)(pattern + cut))
        return true;
    if (upload_cells_used() + (cut ? 2 : 1) * CW_INTV_UPLOAD_CELLS >
        CW_INTV_UPLOADS * CW_INTV_UPLOAD_CELLS)
        return false;
    cw_intv_sprites[used * SPRITE_CELLS + SPRITE_PATTERN] = pattern + cut;
    cw_intv_upload(pattern, room, PATTERN_CELLS - cut);
    if (cut)
        cw_intv_upload(ADDRESS_OF(cw_intv_zeroes), room + PATTERN_BYTES - 2 * cut, cut);
    return true;
}

/* Gives false if some of it went without. */
static bool draw_actor(uint8_t slot)
{
    if ((CW_BYTE(slot, FLAGS) & (CW_IS_LIVE | CW_IS_HIDDEN)) != CW_IS_LIVE)
        return true;
    uint16_t piece = cw_intv_poses[(uint16_t)CW_WORD(slot, POSE)];
    for (uint8_t left = fetch_word(piece++); left; left--, piece += CW_INTV_PIECE_WORDS) {
        uint16_t x = CW_WORD(slot, X) - cw_intv_field.origin_x + piece_word(piece, CW_INTV_PIECE_X);
        uint16_t y = CW_WORD(slot, Y) - cw_intv_field.origin_y +
                     piece_word(piece, CW_INTV_PIECE_Y) - (CW_USES_LIFT ? CW_BYTE(slot, LIFT) : 0);
        if (x >= cw_intv_field.limit_x || y >= cw_intv_field.limit_y)
            continue;
        uint8_t cut = y > cw_intv_field.foot ? (y - cw_intv_field.foot) / 2 : 0;
        if (used == CW_INTV_SPRITES || !load_pattern(piece_word(piece, CW_INTV_PIECE_PATTERN), cut))
            return false;
        uint8_t at = used * SPRITE_CELLS;
        cw_intv_sprites[at + SPRITE_X] = x / 2 + cw_intv_field.first_x;
        cw_intv_sprites[at + SPRITE_Y] =
            y / 2 + cw_intv_field.first_y + piece_word(piece, CW_INTV_PIECE_SHAPE);
        cw_intv_sprites[at + SPRITE_ATTRIBUTES] =
            piece_word(piece, CW_INTV_PIECE_COLOUR) + CW_INTV_IN_GRAM + used++ * PATTERN_BYTES;
    }
    return true;
}

/* Gives false if the sprites ran out. */
static bool draw_all(void)
{
    if (CW_USES_DEPTH && cw_in_order && !cw_intv_is_crowded) {
        for (uint8_t i = 0; i < cw_slot_end; i++)
            if (!draw_actor(cw_order[i]))
                return false;
        return true;
    }
    if (cw_favoured < cw_slot_end && !draw_actor(cw_favoured))
        return false;
    uint8_t slot = cw_intv_turn < cw_slot_end ? cw_intv_turn : 0;
    for (uint8_t left = cw_slot_end; left; left--) {
        if (slot != cw_favoured && !draw_actor(slot)) {
            /* One that is too large ever to show whole must not keep the others out. */
            cw_intv_turn = slot + (left == cw_slot_end);
            return false;
        }
        slot = slot + 1 < cw_slot_end ? slot + 1 : 0;
    }
    return true;
}

void cw_intv_draw_actors_twin(void)
{
    used = 0;
    cw_intv_is_crowded = !draw_all();
    for (uint8_t i = used; i < CW_INTV_SPRITES && cw_intv_sprites[i * SPRITE_CELLS + SPRITE_X]; i++)
        cw_intv_sprites[i * SPRITE_CELLS + SPRITE_X] = 0;
}
