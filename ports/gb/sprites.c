/* The twin of gb_draw_actors: actors to hardware sprites. */
#include "ports/gb/video.h"

CW_SHARED uint8_t gb_sprite_bytes, gb_first_slot;
#if CW_GB_STREAMS
CW_SHARED gb_stream gb_streams[CW_GB_STREAMS];
#endif

static uint8_t used; /* sprites */

static uint8_t pose_byte(uint16_t pose, uint8_t page)
{
    uint8_t byte;
    cw_read(&byte, &gb_poses, ((pose >> 8) * CW_GB_POSE_PAGES + page) << 8 | (pose & 0xFF), 1);
    return byte;
}

/* Whether something `size` px long touches the screen, or the pixel before it. */
static uint8_t reaches(int16_t at, uint8_t size, uint8_t screen)
{
    return at >= -size && at < screen;
}

static void put(int16_t x, int16_t y, uint8_t tile, uint8_t attributes)
{
    gb_sprites[used++] = (gb_sprite){y + 16, x + 8, tile, attributes};
}

static void draw_pair(uint16_t pose, int16_t x, int16_t y)
{
    x += (int8_t)pose_byte(pose, CW_GB_POSE_X) - 8;
    y += (int8_t)pose_byte(pose, CW_GB_POSE_Y);
    if ((CW_GB_SPREAD_X > CW_GB_SNUG && !reaches(x, 16, CW_SCREEN_WIDTH)) ||
        (CW_GB_SPREAD_Y > CW_GB_SNUG && !reaches(y, 16, CW_SCREEN_HEIGHT)) ||
        used + 2 > CW_GB_SPRITES)
        return;
    for (uint8_t page = CW_GB_POSE_TILES; page < CW_GB_POSE_TILES + 4; page += 2, x += 8)
        put(x, y, pose_byte(pose, page), pose_byte(pose, page + 1));
}

static uint8_t find_room(const gb_list *list)
{
#if CW_GB_STREAMS
    if (list->stream != CW_GB_RESIDENT) {
        gb_stream *stream = &gb_streams[list->stream];
        if (stream->wanted != list->sheet) {
            uint8_t showing = stream->room;
            stream->room = stream->other_room;
            stream->other_room = showing;
            stream->wanted = list->sheet;
        }
        return stream->room;
    }
#endif
    (void)list;
    return 0;
}

static void draw_list(uint16_t pose, int16_t x, int16_t y)
{
    cw_far at = {pose_byte(pose, 1) | pose_byte(pose, 2) << 8, pose_byte(pose, 3)};
    gb_list list;
    cw_read(&list, &at, 0, sizeof list);
    uint8_t room = find_room(&list);
    for (uint8_t i = 0; i < list.count && used < CW_GB_SPRITES; i++) {
        gb_sprite piece;
        cw_read(&piece, &at, sizeof list + i * sizeof piece, sizeof piece);
        int16_t piece_x = x + (int8_t)piece.x, piece_y = y + (int8_t)piece.y;
        if (reaches(piece_x, 8, CW_SCREEN_WIDTH) && reaches(piece_y, 16, CW_SCREEN_HEIGHT))
            put(piece_x, piece_y, piece.tile + room, piece.attributes);
    }
}

static void draw(uint8_t slot)
{
    if ((CW_BYTE(slot, FLAGS) & (CW_IS_LIVE | CW_IS_HIDDEN)) != CW_IS_LIVE)
        return;
    uint16_t pose = CW_WORD(slot, POSE);
    /* The furthest right and down that any piece can be. */
    int16_t x = CW_WORD(slot, X) - gb_screen_x + CW_GB_BASE_X + CW_GB_SPREAD_X;
    int16_t y = CW_WORD(slot, Y) - gb_screen_y + CW_GB_BASE_Y + CW_GB_SPREAD_Y;
#if CW_USES_LIFT
    y -= CW_BYTE(slot, LIFT);
#endif
#if CW_GB_ANCHORS
    x += (int8_t)pose_byte(pose, CW_GB_POSE_ANCHOR_X);
    y += (int8_t)pose_byte(pose, CW_GB_POSE_ANCHOR_Y);
#endif
    if (!reaches(x, 8, CW_SCREEN_WIDTH + CW_GB_SPREAD_X) ||
        !reaches(y, 16, CW_SCREEN_HEIGHT + CW_GB_SPREAD_Y))
        return;
    if (pose_byte(pose, CW_GB_POSE_X) == CW_GB_LISTED)
        draw_list(pose, x, y);
    else
        draw_pair(pose, x, y);
}

static void draw_all(void)
{
#if CW_USES_DEPTH
    if (cw_in_order) {
        for (uint8_t i = 0; i < cw_slot_end; i++)
            draw(cw_order[i]);
        return;
    }
#endif
    if (cw_favoured < cw_slot_end)
        draw(cw_favoured);
    uint8_t slot = gb_first_slot;
    for (uint8_t left = cw_slot_end; left; left--) {
        if (slot != cw_favoured)
            draw(slot);
        if (++slot == cw_slot_end)
            slot = 0;
    }
}

void gb_draw_actors_twin(void)
{
    used = 0;
    draw_all();
    for (uint8_t i = used; i < gb_sprite_bytes / 4; i++)
        gb_sprites[i].y = 0;
    gb_sprite_bytes = used * 4;
}
