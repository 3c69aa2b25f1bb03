/* The overlay in a terminal. A line would hide all of a small figure, so shapes tint it instead. */
#include "player/overlay.h"
#include "player/terminal/colours.h"
#include "player/terminal/draw.h"

static void mark_pixel(const Easel *easel, const Shape *shape, int x, int y, gboolean is_corner)
{
    const View *view = easel->view;
    Letter *letter =
        &easel->grid->letters[(view->row + y / 2) * easel->grid->columns + view->column + x];
    if (easel->depth != DEPTH_PLAIN) {
        Colour *half = y % 2 ? &letter->paper : &letter->ink;
        *half = mixed_colour(*half, shape->colour, shape->use == SHAPE_CELL ? 80 : 150);
    } else if (shape->use != SHAPE_CELL && is_corner) {
        letter->character = '+';
    } else if (shape->use == SHAPE_FRAME && letter->character == ' ') {
        letter->character = ':';
    }
}

static void draw_shape(const Easel *easel, const Shape *shape)
{
    const View *view = easel->view;
    int left = floor_divide(shape->x - view->x, view->shrink),
        right = floor_divide(shape->x + shape->width - 1 - view->x, view->shrink);
    int top = floor_divide(shape->y - view->y, view->shrink),
        bottom = floor_divide(shape->y + shape->height - 1 - view->y, view->shrink);
    for (int y = MAX(top, 0); y <= MIN(bottom, 2 * view_rows(view) - 1); y++) {
        for (int x = MAX(left, 0); x <= MIN(right, view_columns(view) - 1); x++) {
            int edges = (x == left || x == right) + (y == top || y == bottom);
            if (edges || shape->use != SHAPE_FRAME)
                mark_pixel(easel, shape, x, y, edges == 2);
        }
    }
}

void draw_shapes(const Easel *easel, const GArray *shapes)
{
    for (guint i = 0; i < shapes->len; i++)
        draw_shape(easel, &g_array_index(shapes, Shape, i));
    /* The frames' names, in their colours, down the left of the screen. */
    for (guint i = 0, row = 0; i < shapes->len; i++) {
        const Shape *shape = &g_array_index(shapes, Shape, i);
        if (shape->label && easel->depth != DEPTH_PLAIN)
            grid_print(easel->grid, 0, (int)row++, shape->label, 0xFF000000, shape->colour);
    }
}
