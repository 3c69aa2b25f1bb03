/* Draws converted art as a console would. */
#include "tool/convert/draft.h"
#include "tool/convert/loss.h"

guint tile_number_at(const Scenery *scenery, const Tile *tile, guint palette, int pixel,
                     const ArtRules *rules)
{
    if (rules->colouring == COLOURS_BY_ROW)
        return tile->pixels[pixel];
    if (rules->colouring == COLOURS_BY_TILE)
        palette = tile->palette;
    return scenery->palettes[palette].colours[tile->pixels[pixel]];
}

Image *scenery_picture(const Scenery *scenery, guint layout, const ArtRules *rules, gboolean shades)
{
    const Layout *map = &g_array_index(scenery->layouts, Layout, layout);
    Image *picture = image_new(map->columns * 16, map->rows * 16);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            const Block *block =
                &g_array_index(scenery->blocks, Block, map->blocks[y / 16 * map->columns + x / 16]);
            const Tile *tile =
                &g_array_index(scenery->tiles, Tile, block->tiles[y / 8 % 2 * 2 + x / 8 % 2]);
            int pixel = y % 8 * 8 + x % 8;
            guint number = tile_number_at(scenery, tile, block->palette, pixel, rules);
            image_set(picture, x, y,
                      shades ? shade_colour(tile->shades[pixel])
                             : gamut_colour(&rules->gamut, number));
        }
    return picture;
}

Image *scenery_changes(const Scenery *scenery, guint layout, const ArtRules *rules)
{
    const Layout *map = &g_array_index(scenery->drawn_layouts, Layout, layout);
    Image *picture = scenery_picture(scenery, layout, rules, FALSE);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            guint block = map->blocks[y / 16 * map->columns + x / 16];
            gboolean changed =
                g_array_index(scenery->changes, Changes, block).rows[y % 16] >> x % 16 & 1;
            image_set(picture, x, y, loss_mark(image_get(picture, x, y), changed));
        }
    return picture;
}

static const Pattern *pattern_of(const Sprites *sprites, const Drawing *drawing, int area,
                                 guint number)
{
    if (drawing->streamed)
        return &g_array_index(drawing->streamed, Pattern, number);
    number -= sprites->first_common;
    if (number < sprites->common->len)
        return &g_array_index(sprites->common, Pattern, number);
    return &g_array_index((GArray *)sprites->by_area->pdata[area], Pattern,
                          number - sprites->common->len);
}

static Colour piece_colour(const Sprites *sprites, const Piece *piece, guint entry,
                           const ArtRules *rules, gboolean shades)
{
    static const guint8 SHADE_OF_ENTRY[PALETTE_SIZE] = {0, 0, 1, 3};
    if (shades)
        return shade_colour(SHADE_OF_ENTRY[entry]);
    return gamut_colour(&rules->gamut, rules->one_colour
                                           ? piece->palette
                                           : sprites->palettes[piece->palette].colours[entry]);
}

Image *sprites_picture(const Sprites *sprites, const Art *art, guint pose, const ArtRules *rules,
                       gboolean shades)
{
    const Pose *drawn = &g_array_index(art->poses, Pose, pose);
    if (!drawn->picture)
        return image_new(0, 0);
    const Drawing *drawing = &g_array_index(sprites->drawings, Drawing, pose);
    int area = g_array_index(art->figures, Figure, drawn->figure).area, width = rules->piece_width;
    Image *picture = image_new(drawn->picture->width, drawn->picture->height);
    for (guint i = drawing->pieces->len; i-- > 0;) {
        const Piece *piece = &g_array_index(drawing->pieces, Piece, i);
        const Pattern *pattern = pattern_of(sprites, drawing, area, piece->pattern);
        for (int j = 0; j < 16 * width; j++) {
            int x = piece->x - drawn->x + (piece->mirrored ? width - 1 - j % width : j % width);
            int y = piece->y - drawn->y + j / width;
            if (pattern->pixels[j] && x >= 0 && y >= 0 && x < picture->width && y < picture->height)
                image_set(picture, x, y,
                          piece_colour(sprites, piece, pattern->pixels[j], rules, shades));
        }
    }
    return picture;
}
