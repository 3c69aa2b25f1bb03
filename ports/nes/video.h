/* What the port's C files share. docs/nes.md has the design.
 *
 * C never touches the PPU while it is drawing. It prepares the sprites, at most one row and one
 * column of blocks (strips.h) and a queue of packets, and the next NMI sends them all with the
 * scroll position. The blank holds a fixed number of cycles, so each takes from one budget, in
 * units of 8 cycles: the time of one byte. While the screen is blanked there is always more.
 */
#pragma once

#include <stdbool.h>

#include "ports/nes/art.h"

#define CW_OUTLINED __attribute__((noinline))

#define CW_NAMETABLES 0x2000
#define CW_ATTRIBUTES 0x23C0
#define CW_SECOND_NAMETABLE 0x0400

#define CW_BLANK_BUDGET 200
#define CW_ROW_COST 113
#define CW_COLUMN_COST 87
#define CW_PACKET_COST(bytes) ((bytes) + 5)

/* What the NMI shows next: `Picture` in blank.s. */
typedef struct {
    int16_t x, y; /* as in cw_view */
    uint8_t visible;
    uint8_t control, scroll_x, scroll_y; /* for the PPU's registers */
    uint8_t split;                       /* the first entry of the splits */
} cw_next_picture;
extern cw_next_picture cw_picture;

/* blank.s */
extern uint8_t cw_queue[];
void cw_hand_over(void);
void cw_flush(void); /* sends everything now; the screen must be blanked */
void cw_upload(uint8_t tiles);

/* video.c */
extern cw_area_art cw_area;
void cw_blank(void);
/* Takes from this frame's budget, if there is enough. */
bool cw_afford(uint8_t cost);
/* Queues 1 to 32 bytes for a PPU address, and gives where in cw_queue to put them. */
uint8_t cw_packet(uint16_t address, uint8_t count);
/* The same, with bytes from an asset. */
void cw_packet_from(uint16_t address, const cw_far *asset, uint16_t offset, uint8_t count);

/* scroll.c: the screen's top left corner is at cw_scroll_x and cw_scroll_y in the layout, margin
 * included. The block there lies in row cw_top_ring_row of the nametables. */
extern uint16_t cw_scroll_x, cw_scroll_y;
extern uint8_t cw_top_ring_row;
extern cw_map_art cw_this_map_art;
void cw_start_scrolling(void);
/* Gives whether it has reached cw_view. If not, it is on the way, and needs another frame. */
bool cw_scroll(void);
/* Has the next cw_scroll send the column at this many blocks from the screen's left again. */
void cw_spoil_column(uint8_t column);

/* sprites.c: the map pixel that OAM calls 0, 0, and the first Y that is left out. */
extern int16_t cw_sprite_x, cw_sprite_y;
extern uint8_t cw_sprite_floor;
extern uint8_t cw_first_turn, cw_turn_backward;
extern uint8_t cw_oam[], cw_sprites_end;
void cw_take_turns(void);
void cw_draw_sprites(void), cw_draw_sprites_twin(void);
void cw_find_pieces(cw_far *list, uint16_t pose);

/* streams.c: what each stream's actor is drawn with. An address of 0 draws nothing. */
extern cw_far cw_stream_list[];
extern uint8_t cw_stream_tile[];
void cw_stream_poses(void);

/* changes.c */
void cw_start_showing_changes(void);
void cw_stamp_row(void), cw_stamp_column(void);
void cw_send_changes(void);

/* animation.c */
void cw_start_tile_animations(void);
void cw_animate_tiles(void);

/* panel.c: the rows that the map leaves for the panel, and those that it shows. While it is taller
 * than that room it has taken a column of the map's, which is otherwise CW_STRIP_WIDTH. */
extern uint8_t cw_panel_room, cw_panel_shown, cw_panel_takes;
/* Where the panel's first tile lies in the nametables. */
extern uint8_t cw_panel_tile_x, cw_panel_tile_y;
void cw_place_panel(void);
void cw_close_tall_panel(void); /* if it is no longer wanted, or the view has moved */
void cw_send_panel(void);

/* splits.c */
void cw_plan_splits(void);
