/* Figures whose poses are loaded as they are needed. Each has two rooms in video memory: one shows
 * while the other is filled, which may take more than a frame. */
#include "ports/nes/video.h"

enum { STREAMS = CW_NES_STREAMS + !CW_NES_STREAMS, PATTERN_SIZE = 2 * NES_TILE_SIZE };

#if CW_NES_STREAMS
CW_SHARED
#endif
cw_far nes_stream_list[STREAMS];
#if CW_NES_STREAMS
CW_SHARED
#endif
uint8_t nes_stream_tile[STREAMS];

uint8_t nes_slot_of_kind(uint8_t kind); /* actors.s */

typedef struct {
    uint16_t pose_after; /* one more than the last pose begun */
    cw_far list;         /* its pieces */
    nes_pose_patterns owed;
    uint16_t address; /* where the next pattern goes */
    uint8_t room, slot;
    bool loading;
} progress;

static progress streams[STREAMS];

CW_INLINE void begin(progress *stream, uint8_t number, uint16_t pose)
{
    static nes_piece_list header;
    stream->pose_after = pose + 1;
    nes_find_pieces(&stream->list, pose);
    cw_read(&header, &stream->list, 0, sizeof header);
    if (header.stream != number)
        return;
    cw_read(&stream->owed, &stream->list, sizeof header + header.count * sizeof(nes_piece),
            sizeof stream->owed);
    stream->room ^= 1;
    stream->address = NES_SPRITE_TILES + nes_streams[number].rooms[stream->room] * NES_TILE_SIZE;
    stream->loading = true;
}

CW_INLINE void load(progress *stream, uint8_t number)
{
    for (; stream->owed.count; stream->owed.count--) {
        if (!nes_afford(NES_PACKET_COST(PATTERN_SIZE)))
            return;
        nes_packet_from(stream->address, &stream->owed.patterns, 0, PATTERN_SIZE);
        stream->address += PATTERN_SIZE;
        stream->owed.patterns.address += PATTERN_SIZE;
    }
    stream->loading = false;
    nes_stream_list[number] = stream->list;
    nes_stream_tile[number] = nes_streams[number].rooms[stream->room];
}

void nes_stream_poses(void)
{
    for (uint8_t number = 0; number != CW_NES_STREAMS; number++) {
        progress *stream = &streams[number];
        uint8_t kind = nes_streams[number].kind, slot = stream->slot;
        if (!(CW_BYTE(slot, FLAGS) & CW_IS_LIVE) || CW_BYTE(slot, KIND) != kind) {
            slot = nes_slot_of_kind(kind);
            if (slot >= CW_SLOTS)
                continue;
            stream->slot = slot;
        }
        uint16_t pose = CW_WORD(slot, POSE);
        if (!stream->loading && (uint16_t)(pose + 1) != stream->pose_after)
            begin(stream, number, pose);
        if (stream->loading)
            load(stream, number);
    }
}
