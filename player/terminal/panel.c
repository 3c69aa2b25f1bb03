/* The HUD, dialogue and menus, in the terminal's own letters. */
#include "engine/numbers.h"
#include "player/terminal/colours.h"
#include "player/terminal/draw.h"

enum { GLYPH_SIDE = 8, RULE = 0x2500 };

/* Its colour is the commonest in it, where one that is near the paper's counts for little. */
static Letter letter_of(const Art *art, guint glyph)
{
    Colour paper = art->glyphs->pixels[0];
    if (glyph >= art->glyph_characters->len)
        glyph = 0;
    Letter letter = {g_array_index(art->glyph_characters, gunichar, glyph), paper, paper};
    g_autoptr(Image) image =
        image_crop(art->glyphs, (int)glyph * GLYPH_SIDE, 0, GLYPH_SIDE, GLYPH_SIDE);
    int most = 0;
    for (int i = 0; glyph && i < GLYPH_SIDE * GLYPH_SIDE; i++) {
        Colour colour = image->pixels[i];
        int votes = 0;
        for (int j = i; colour != paper && j < GLYPH_SIDE * GLYPH_SIDE; j++)
            if (image->pixels[j] == colour)
                votes += ABS(brightness(colour) - brightness(paper)) < 48 ? 1 : 4;
        letter.ink = votes > most ? colour : letter.ink;
        most = MAX(most, votes);
    }
    if (!most)
        letter.character = ' ';
    return letter;
}

void draw_panel(const Easel *easel, int end)
{
    int rows = peek_byte(easel->playback, "cw_panel_rows", 0);
    const guint8 *glyphs = peek_bytes(easel->playback, "cw_panel");
    if (!glyphs || !easel->art->glyphs)
        return;
    int width = MAX(view_columns(easel->view), CW_PANEL_COLUMNS);
    int left = MAX(easel->grid->columns - width, 0) / 2, margin = (width - CW_PANEL_COLUMNS) / 2;
    int dark = 256 * peek_byte(easel->playback, "cw_darkness", 0) /
               build_constant(easel->playback->build, "CW_DARK");
    for (int row = 0; row < rows; row++, glyphs += CW_PANEL_COLUMNS) {
        Letter first = letter_of(easel->art, glyphs[0]);
        gboolean is_rule = first.character == RULE && glyphs[CW_PANEL_COLUMNS - 1] == glyphs[0];
        Letter edge = is_rule ? first : letter_of(easel->art, 0);
        for (int column = -margin; column < width - margin; column++) {
            Letter letter = column >= 0 && column < CW_PANEL_COLUMNS
                                ? letter_of(easel->art, glyphs[column])
                                : edge;
            letter.ink = mixed_colour(letter.ink, 0, dark);
            letter.paper = mixed_colour(letter.paper, 0, dark);
            letter.character = dark < 256 ? letter.character : ' ';
            grid_put(easel->grid, left + margin + column, end - rows + row, letter);
        }
    }
}
