/* The one actor that C is moving, in variables of its own, which these CPUs reach fastest. */
#pragma once

typedef struct {
    int16_t pixel[2], last[2]; /* the first and last that its box touches */
    uint8_t fraction[2];
} cw_placing;

typedef struct {
    cw_placing at;
    uint8_t size[2];
    uint8_t open_sides; /* of the bounds */
    bool wary, flying, falls, stands;
    uint8_t seen; /* the cells that it is in or has entered, ORed */
    uint8_t
        floor; /* those that it has landed on, or 0 if it has not or the hot loop would see it */
} cw_mover_state;
extern cw_mover_state cw_mover;

/* What is known of the ground under an actor that needs care, so as not to look on every tick. */
enum { CW_STANDS = 1, CW_KNOWS_FEET = 2, CW_NEAR_SLOPE = CW_CELL_SLOPE };
extern uint8_t cw_footholds[];

/* tread.c: gives false, having changed nothing, if the move is not an ordinary one. */
bool cw_tread(cw_actor actor, cw_speed distance);

/* careful.c: at most 8 px. Each gives the side that met a wall, if one did. */
uint8_t cw_slide_across(cw_speed distance);
uint8_t cw_slide_down(cw_speed distance);
/* Sets the query to as much of a row of pixels as the mover covers. */
void cw_query_mover_row(int16_t y);

/* slopes.c */
uint8_t cw_slide_over_slopes(cw_speed distance);
bool cw_settle(uint8_t reach);
int16_t cw_slope_top(void);

/* How far below the top of a slope's cell its ground is, at the highest point from pixel `first` to
 * `last` of the cell. */
uint8_t cw_slope_depth(uint8_t cell, uint8_t first, uint8_t last);
