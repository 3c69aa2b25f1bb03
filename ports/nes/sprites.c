/* Whose turn it is on a crowded line, and the twin of sprites.s. */
#include "ports/nes/video.h"

enum { SPRITES = 64 - CW_NES_RESERVED_SPRITES, SPRITES_A_LINE = 8, HIDDEN = 0xFF };

CW_SHARED int16_t nes_sprite_x, nes_sprite_y;
CW_SHARED uint8_t nes_sprite_floor, nes_sprites_end;
CW_SHARED uint8_t nes_first_turn, nes_turn_backward;

/* One frame goes up the slots from nes_first_turn and the next goes down, so that between them they
 * show a line of twice as many actors as it holds. Even beside the favoured actor they show the
 * three slots on each side of the start, which then moves on by those six. */
void nes_take_turns(void)
{
    if (nes_sprites_end > SPRITES_A_LINE) {
        if (nes_turn_backward)
            nes_first_turn += 2 * (CW_ACTORS_A_LINE - 1);
        nes_turn_backward ^= 1;
    }
    while (nes_first_turn >= cw_slot_end && cw_slot_end)
        nes_first_turn -= cw_slot_end;
}

NES_OUTLINED void nes_find_pieces(cw_far *list, uint16_t pose)
{
    for (uint8_t i = 0; i < sizeof *list; i++)
        cw_read((uint8_t *)list + i, &nes_pose_tables, (CW_POSE_LIST + i) * CW_NES_POSES + pose, 1);
}

static uint8_t used;

NES_OUTLINED static void draw(uint8_t slot)
{
    static cw_far list;
    static nes_piece_list header;
    static nes_piece piece;

    if ((CW_BYTE(slot, FLAGS) & (CW_IS_LIVE | CW_IS_HIDDEN)) != CW_IS_LIVE)
        return;
    nes_find_pieces(&list, CW_WORD(slot, POSE));
    cw_read(&header, &list, 0, sizeof header);
    uint8_t first_tile = 0;
    if (CW_NES_STREAMS && header.stream != CW_RESIDENT) {
        first_tile = nes_stream_tile[header.stream];
        list = nes_stream_list[header.stream];
        if (!list.address)
            return;
        cw_read(&header, &list, 0, sizeof header);
    }

    uint16_t left = CW_WORD(slot, X) - nes_sprite_x - CW_PIECE_BIAS;
    uint16_t top = CW_WORD(slot, Y) - nes_sprite_y - CW_PIECE_BIAS;
#if CW_USES_LIFT
    top -= CW_BYTE(slot, LIFT);
#endif
    for (uint8_t i = 0; i < header.count && used < SPRITES; i++) {
        cw_read(&piece, &list, sizeof header + i * sizeof piece, sizeof piece);
        uint16_t x = left + piece.x, y = top + piece.y;
        if (x > 255 || y >= nes_sprite_floor)
            continue;
        uint8_t at = used++ * 4;
        nes_oam[at] = y;
        nes_oam[at + 1] = first_tile + piece.tile;
        nes_oam[at + 2] = piece.attributes;
        nes_oam[at + 3] = x;
    }
}

static void draw_by_turns(void)
{
    if (cw_favoured < cw_slot_end)
        draw(cw_favoured);
    for (uint8_t i = 0; i < cw_slot_end; i++) {
        uint8_t slot = nes_first_turn + (nes_turn_backward ? cw_slot_end - 1 - i : i);
        if (slot >= cw_slot_end)
            slot -= cw_slot_end;
        if (slot != cw_favoured)
            draw(slot);
    }
}

void nes_draw_sprites_twin(void)
{
    used = 0;
    if (CW_USES_DEPTH && cw_in_order) {
        for (uint8_t i = 0; i < cw_slot_end; i++)
            draw(cw_order[i]);
    } else {
        draw_by_turns();
    }
    for (uint8_t sprite = used; sprite < nes_sprites_end; sprite++)
        nes_oam[(uint8_t)(sprite * 4)] = HIDDEN;
    nes_sprites_end = used;
}
