/* The part of the map that this machine shows. It follows the camera, and is no part of the state. */
#include "engine/engine.h"

CW_SHARED cw_view_rectangle cw_view;
uint8_t cw_shaking;

static int16_t low[2], high[2], offset[2];

void cw_shake(uint8_t ticks)
{
    cw_shaking = ticks;
}

CW_OUT_OF_LINE static uint16_t size_along(uint8_t axis, uint16_t screen, uint16_t stage)
{
    /* A view that moves by whole tiles needs that much play to stay inside a stage that moves. */
    uint16_t map = cw_this_map.size[axis];
    if (CW_SCROLL_STEP > 1 && cw_this_map.room[axis] > stage)
        stage -= CW_SCROLL_STEP;
    uint16_t size = screen < stage ? screen : stage;
    return size < map ? size : map;
}

CW_OUT_OF_LINE static void limit(uint8_t axis, int16_t size)
{
    int16_t first = cw_bounds_low[axis], last = cw_bounds_end[axis] - size;
    if (CW_USES_ROOMS && last < first) /* a small room is centred, and its neighbours show */
        first = last = cw_clamp((first + last) >> 1, 0, cw_this_map.size[axis] - size);
    low[axis] = first;
    high[axis] = last;
    offset[axis] = ((cw_safe_size[axis] - size) >> 1) + CW_SCROLL_STEP / 2;
}

void cw_start_view(void)
{
    uint16_t height = CW_SCREEN_HEIGHT - (CW_PANEL_ROWS ? cw_map_panel_rows[cw_map()] * 8 : 0);
    cw_view.width = size_along(CW_X, CW_SCREEN_WIDTH, CW_STAGE_WIDTH);
    cw_view.height = size_along(CW_Y, height, CW_STAGE_HEIGHT);
    cw_view.left = (uint16_t)(CW_SCREEN_WIDTH - cw_view.width) >> 1 & ~7;
    cw_view.top = (uint16_t)(height - cw_view.height) >> 1 & ~7;
    limit(CW_X, cw_view.width);
    limit(CW_Y, cw_view.height);
}

CW_INLINE int16_t position(uint8_t axis, int8_t shake)
{
    int16_t at = cw_clamp(cw_camera[axis] + offset[axis], low[axis], high[axis]);
    if (shake) /* toward the inside, so that it shows at the edge of a map too */
        at = cw_clamp(at + (at == high[axis] ? -shake : shake), low[axis], high[axis]);
    return at & -CW_SCROLL_STEP;
}

/* Gives whether a sliding view has further to go. */
bool cw_move_view(bool sliding)
{
    enum { SLIDE_PACE = 8, SHAKE = 2 };
    int8_t shake = CW_USES_SHAKING && CW_SCROLL_STEP == 1 && cw_shaking & 2 ? SHAKE : 0;
    int16_t x = position(CW_X, shake), y = position(CW_Y, shake);
    if (CW_USES_ROOMS && sliding) {
        cw_view.x += cw_clamp(x - cw_view.x, -SLIDE_PACE, SLIDE_PACE);
        cw_view.y += cw_clamp(y - cw_view.y, -SLIDE_PACE, SLIDE_PACE);
        return cw_view.x != x || cw_view.y != y;
    }
    cw_view.x = x;
    cw_view.y = y;
    return false;
}
