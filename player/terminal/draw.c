#include "player/terminal/draw.h"

#include "player/terminal/colours.h"

static void lay_over(Image *image, const Image *over, int left, int top)
{
    for (int y = MAX(0, -top); y < MIN(over->height, image->height - top); y++)
        for (int x = MAX(0, -left); x < MIN(over->width, image->width - left); x++)
            if (image_get(over, x, y))
                image_set(image, left + x, top + y, image_get(over, x, y));
}

static const Image *frame_at(const CellAnimation *animation, guint32 time)
{
    guint whole = 0, frame = 0;
    for (guint i = 0; i < animation->ticks->len; i++)
        whole += MAX(1, g_array_index(animation->ticks, guint, i));
    time %= MAX(whole, 1);
    for (guint ticks; time >= (ticks = MAX(1, g_array_index(animation->ticks, guint, frame)));
         frame++)
        time -= ticks;
    return animation->frames->pdata[frame];
}

static void animate_cells(const Easel *easel, const Map *map, Image *image)
{
    const View *view = easel->view;
    guint32 time;
    memcpy(&time, peek_bytes(easel->playback, "cw_map_frames"), sizeof time);
    int side = map->cell_width;
    int rows = MIN(map->rows, (view->y + view->height + side - 1) / side),
        columns = MIN(map->columns, (view->x + view->width + side - 1) / side);
    for (int row = MAX(view->y, 0) / side; row < rows; row++) {
        for (int column = MAX(view->x, 0) / side; column < columns; column++) {
            guint animation = map->cell_animations[row * map->columns + column];
            if (animation)
                lay_over(image, frame_at(map->animations->pdata[animation - 1], time),
                         column * side - view->x, row * side - view->y);
        }
    }
}

Image *compose_scenery(const Easel *easel)
{
    const Playback *playback = easel->playback;
    const View *view = easel->view;
    const Map *map = easel->art->maps->pdata[view->map];
    Image *image = image_crop(map->picture, view->x, view->y, view->width, view->height);
    animate_cells(easel, map, image);

    const Area *area = easel->art->areas->pdata[art_area_of(easel->art, view->map)];
    for (int i = 0; i < peek_byte(playback, "cw_change_count", 0); i++) {
        guint type = peek_byte(playback, "cw_change_cell", i) >> 1;
        const Image *stamp = type < area->stamps->len ? area->stamps->pdata[type] : NULL;
        if (stamp)
            lay_over(image, stamp,
                     peek_word(playback, "cw_change_column", i) * stamp->width - view->x,
                     peek_word(playback, "cw_change_row", i) * stamp->height - view->y);
    }
    return image;
}

json_t *actors_in_order(const Playback *playback)
{
    g_autoptr(json_t) state = peek_state(playback), actors = state_actors(state);
    json_t *by_slot[256] = {0}, *ordered = json_array();
    for (size_t i = 0; i < json_array_size(actors); i++) {
        json_t *actor = json_array_get(actors, i);
        if (peek_byte(playback, "cw_is_drawn", whole_member(actor, "slot")))
            by_slot[whole_member(actor, "slot")] = actor;
    }
    gboolean by_depth = peek_byte(playback, "cw_in_order", 0);
    int favoured = by_depth ? -1 : peek_byte(playback, "cw_favoured", 0);
    for (int place = peek_byte(playback, "cw_slot_end", 0); place-- > 0;) {
        int slot = by_depth ? peek_byte(playback, "cw_order", place) : place;
        if (slot != favoured && by_slot[slot])
            json_array_append(ordered, by_slot[slot]);
    }
    if (favoured >= 0 && by_slot[favoured])
        json_array_append(ordered, by_slot[favoured]);
    return ordered;
}

/* Where the camera follows an actor, the two must round alike or the actor would tremble. */
static int column_of(const Easel *easel, const json_t *actor, const Pose *pose)
{
    const View *view = easel->view;
    int x = whole_member(actor, "x") + pose->x;
    if (whole_member(actor, "slot") == peek_byte(easel->playback, "cw_followed", 0))
        return floor_divide(x - view->x - view->rounded_off + view->shrink / 2, view->shrink);
    return floor_divide(x - view->x + view->shrink / 2, view->shrink);
}

Image *shrunk_actor(const Easel *easel, const json_t *actor, int block_height, int *x, int *y)
{
    const GArray *poses = easel->art->poses;
    guint number = whole_member(actor, "pose");
    const Pose *pose = number < poses->len ? &g_array_index(poses, Pose, number) : NULL;
    if (!pose || !pose->picture)
        return NULL;
    Image *small = shrunk(pose->picture, easel->view->shrink, block_height, FALSE);
    int bottom = whole_member(actor, "y") - whole_member(actor, "lift") + pose->y +
                 pose->picture->height - easel->view->y;
    *x = column_of(easel, actor, pose);
    *y = floor_divide(bottom + (block_height - 1) / 2, block_height) - small->height;
    return small;
}

/* An outline is what parts a figure from ground of its own colour, and there is no room for one. */
static void set_off(Image *figure, const Image *ground, int left, int top, Depth depth)
{
    for (int y = MAX(0, -top); y < MIN(figure->height, ground->height - top); y++) {
        for (int x = MAX(0, -left); x < MIN(figure->width, ground->width - left); x++) {
            Colour own = image_get(figure, x, y), behind = image_get(ground, left + x, top + y);
            if (own && (contrast(own, behind) < 32 ||
                        terminal_colour(own, depth) == terminal_colour(behind, depth)))
                image_set(figure, x, y, mixed_colour(own, brightness(own) < 48 ? ~0U : 0, 72));
        }
    }
}

void draw_view(const Easel *easel)
{
    const View *view = easel->view;
    if (!view->width || !view->height)
        return;
    if (easel->depth == DEPTH_PLAIN) {
        draw_view_in_ascii(easel);
        return;
    }
    g_autoptr(Image) scenery = compose_scenery(easel);
    g_autoptr(Image) image = shrunk(scenery, view->shrink, view->shrink, easel->depth != DEPTH_16);
    g_autoptr(json_t) actors = actors_in_order(easel->playback);
    for (size_t i = 0; i < json_array_size(actors); i++) {
        int x, y;
        g_autoptr(Image) small =
            shrunk_actor(easel, json_array_get(actors, i), view->shrink, &x, &y);
        if (!small)
            continue;
        set_off(small, image, x, y, easel->depth);
        lay_over(image, small, x, y);
    }

    int dark = 256 * peek_byte(easel->playback, "cw_darkness", 0) /
               build_constant(easel->playback->build, "CW_DARK");
    for (int row = 0; row < view_rows(view); row++)
        for (int column = 0; column < view_columns(view); column++)
            grid_put(easel->grid, view->column + column, view->row + row,
                     (Letter){UPPER_HALF, mixed_colour(image_get(image, column, 2 * row), 0, dark),
                              mixed_colour(image_get(image, column, 2 * row + 1), 0, dark)});
}
