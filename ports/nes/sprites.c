/* Whose turn it is on a crowded line, and the twin of sprites.s. */
#include "ports/nes/video.h"

enum { SPRITES = 64 - CW_NES_RESERVED_SPRITES, SPRITES_A_LINE = 8, HIDDEN = 0xFF };

CW_SHARED int16_t cw_sprite_x, cw_sprite_y;
CW_SHARED uint8_t cw_sprite_floor, cw_sprites_end;
CW_SHARED uint8_t cw_first_turn, cw_turn_backward;

/* One frame goes up the slots from cw_first_turn and the next goes down, so that between them they
 * show a line of twice as many actors as it holds. Even beside the favoured actor they show the
 * three slots on each side of the start, which then moves on by those six. */
void cw_take_turns(void)
{
    if (cw_sprites_end > SPRITES_A_LINE) {
        if (cw_turn_backward)
            cw_first_turn += 2 * (CW_ACTORS_A_LINE - 1);
        cw_turn_backward ^= 1;
    }
    while (cw_first_turn >= cw_slot_end && cw_slot_end)
        cw_first_turn -= cw_slot_end;
}

CW_OUTLINED void cw_find_pieces(cw_far *list, uint16_t pose)
{
    for (uint8_t i = 0; i < sizeof *list; i++)
        cw_read((uint8_t *)list + i, &cw_pose_tables, (CW_POSE_LIST + i) * CW_NES_POSES + pose, 1);
}

static uint8_t used;

CW_OUTLINED static void draw(uint8_t slot)
{
    static cw_far list;
    static cw_piece_list header;
    static cw_piece piece;

    if ((CW_BYTE(slot, FLAGS) & (CW_IS_LIVE | CW_IS_HIDDEN)) != CW_IS_LIVE)
        return;
    cw_find_pieces(&list, CW_WORD(slot, POSE));
    cw_read(&header, &list, 0, sizeof header);
    uint8_t first_tile = 0;
    if (CW_NES_STREAMS && header.stream != CW_RESIDENT) {
        first_tile = cw_stream_tile[header.stream];
        list = cw_stream_list[header.stream];
        if (!list.address)
            return;
        cw_read(&header, &list, 0, sizeof header);
    }

    uint16_t left = CW_WORD(slot, X) - cw_sprite_x - CW_PIECE_BIAS;
    uint16_t top = CW_WORD(slot, Y) - cw_sprite_y - CW_PIECE_BIAS;
#if CW_USES_LIFT
    top -= CW_BYTE(slot, LIFT);
#endif
    for (uint8_t i = 0; i < header.count && used < SPRITES; i++) {
        cw_read(&piece, &list, sizeof header + i * sizeof piece, sizeof piece);
        uint16_t x = left + piece.x, y = top + piece.y;
        if (x > 255 || y >= cw_sprite_floor)
            continue;
        uint8_t at = used++ * 4;
        cw_oam[at] = y;
        cw_oam[at + 1] = first_tile + piece.tile;
        cw_oam[at + 2] = piece.attributes;
        cw_oam[at + 3] = x;
    }
}

static void draw_by_turns(void)
{
    if (cw_favoured < cw_slot_end)
        draw(cw_favoured);
    for (uint8_t i = 0; i < cw_slot_end; i++) {
        uint8_t slot = cw_first_turn + (cw_turn_backward ? cw_slot_end - 1 - i : i);
        if (slot >= cw_slot_end)
            slot -= cw_slot_end;
        if (slot != cw_favoured)
            draw(slot);
    }
}

void cw_draw_sprites_twin(void)
{
    used = 0;
    if (CW_USES_DEPTH && cw_in_order) {
        for (uint8_t i = 0; i < cw_slot_end; i++)
            draw(cw_order[i]);
    } else {
        draw_by_turns();
    }
    for (uint8_t sprite = used; sprite < cw_sprites_end; sprite++)
        cw_oam[(uint8_t)(sprite * 4)] = HIDDEN;
    cw_sprites_end = used;
}
