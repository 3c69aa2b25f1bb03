#include "player/terminal/view.h"

/* Pixels are made finer only once that still shows this much, which is more than a Game Boy. */
enum { ROOMY_WIDTH = 208, ROOMY_HEIGHT = 160, SLIDE_PACE = 8 };

static int start_along(const Playback *playback, int axis, int size)
{
    int stage = peek_word(playback, "cw_stage", axis);
    int start = peek_word(playback, "cw_camera", axis) +
                (peek_word(playback, "cw_safe_size", axis) - size) / 2;
    /* A screen too small for the safe area keeps to whoever the camera follows. */
    int followed = peek_byte(playback, "cw_followed", 0);
    const Build *build = playback->build;
    if (size < peek_word(playback, "cw_safe_size", axis) &&
        followed < build_constant(build, "CW_SLOTS")) {
        const guint8 *at = peek_bytes(playback, "cw_actor_bytes") +
                           followed * build_constant(build, "CW_SLOT_STEP") +
                           build_constant(build, axis ? "CW_AT_Y" : "CW_AT_X");
        start = (gint16)(at[0] | at[1] << 8) - size / 2;
    }
    return CLAMP(start, stage, stage + peek_word(playback, "cw_stage_size", axis) - size);
}

void view_follow(View *view, const Playback *playback, int columns, int rows)
{
    View last = *view;
    int shrink = 4;
    while (shrink > 1 && columns * shrink / 2 >= ROOMY_WIDTH && rows * shrink >= ROOMY_HEIGHT)
        shrink /= 2;
    view->shrink = shrink;
    view->width = MIN(columns, peek_word(playback, "cw_stage_size", 0) / shrink) * shrink;
    view->height = MIN(rows, peek_word(playback, "cw_stage_size", 1) / shrink / 2) * shrink * 2;
    view->column = (columns - view_columns(view)) / 2;
    view->row = (rows - view_rows(view)) / 2;
    view->map = peek_byte(playback, "cw_map_number", 0);
    for (int axis = 0; axis < 2; axis++) {
        view->room[axis] = peek_word(playback, "cw_bounds_low", axis);
        view->is_sliding |= view->room[axis] != last.room[axis];
    }

    int exact_x = start_along(playback, 0, view->width), x = floor_divide(exact_x, shrink) * shrink;
    int y = floor_divide(start_along(playback, 1, view->height), shrink) * shrink;
    view->rounded_off = exact_x - x;
    view->is_sliding &= view->map == last.map && shrink == last.shrink &&
                        ABS(x - last.x) + ABS(y - last.y) <= 2 * MAX(view->width, view->height);
    view->x = view->is_sliding ? CLAMP(x, last.x - SLIDE_PACE, last.x + SLIDE_PACE) : x;
    view->y = view->is_sliding ? CLAMP(y, last.y - SLIDE_PACE, last.y + SLIDE_PACE) : y;
    view->is_sliding = view->x != x || view->y != y;
}
