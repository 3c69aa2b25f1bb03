/* The map screen: the three floors side by side, as far as Mira has seen them.
 *
 * A floor is 5 x 5 icons, with rooms at the even places and passages between them. They are worked
 * out as each room is entered, when there is time to spare, and kept in vars.chart.
 */
#include "game.h"

enum { FLOORS = 3, SIDE = 5, FIRST_LINE = 2, COLUMNS_A_FLOOR = SIDE + 1 };

void chart_room(void);

void chart_room(void)
{
    uint8_t floor = cw_floor(), column = cw_room_column(), row = cw_room_row();
    uint8_t *icon = &vars.chart[(floor * SIDE + 2 * row) * SIDE + 2 * column];
    uint8_t stairs = cw_stairs(floor, column, row);
    *icon = stairs & CW_UP ? ICON_UP : stairs ? ICON_DOWN : ICON_ROOM;
    if (cw_openings(floor, column, row, CW_LEFT))
        icon[-1] = ICON_ACROSS;
    if (cw_openings(floor, column, row, CW_RIGHT))
        icon[1] = ICON_ACROSS;
    if (cw_openings(floor, column, row, CW_UP))
        icon[-SIDE] = ICON_ALONG;
    if (cw_openings(floor, column, row, CW_DOWN))
        icon[SIDE] = ICON_ALONG;
}

void draw_chart(void)
{
    uint8_t at = 0;
    for (uint8_t left = 1; left < FLOORS * COLUMNS_A_FLOOR; left += COLUMNS_A_FLOOR)
        for (uint8_t line = FIRST_LINE; line < FIRST_LINE + SIDE; line++)
            for (uint8_t column = left; column < (uint8_t)(left + SIDE); column++, at++)
                if (vars.chart[at])
                    cw_put_icon(column, line, vars.chart[at]);
    cw_put_icon(1 + cw_floor() * COLUMNS_A_FLOOR + 2 * cw_room_column(),
                FIRST_LINE + 2 * cw_room_row(), ICON_HERE);
}
