/* What panel.c does for text.c. */
#pragma once

#include "engine/engine.h"

#define CW_TEXT_END (CW_PANEL_COLUMNS - 1) /* the last column is a text's margin */

extern uint8_t cw_rows_wanted;
extern bool cw_lines_are_covered; /* a text has overwritten some of the map's own */
extern cw_page_record cw_page;    /* the last that was shown */
extern cw_far cw_page_at;         /* the next */

/* Gives a row's glyphs, to be written now. */
uint8_t *cw_touch_row(uint8_t row);
void cw_find_text(cw_text text);
/* The blanks of a live page keep up with their variables. */
void cw_show_page(uint8_t first_row, bool is_live);
