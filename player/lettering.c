#include "player/lettering.h"

#include "tool/import/png.h"
#include "tool/support/files.h"

enum { SIDE = 8, PAPER_OPACITY = 216 };

struct Lettering {
    SDL_Renderer *renderer;
    SDL_Texture *glyphs;
    int columns;
    GString *characters;
};

Lettering *lettering_new(SDL_Renderer *renderer, GError **error)
{
    g_autofree char *image_path = resource_path("engine/font.png"),
                    *list_path = resource_path("engine/font.txt");
    g_autofree char *list = read_text(list_path, error);
    g_autoptr(Image) image = list ? read_png(image_path, error) : NULL;
    if (!image)
        return NULL;
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] |= 0xFFFFFF;
    SDL_Texture *glyphs = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                            SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    SDL_UpdateTexture(glyphs, NULL, image->pixels, image->width * (int)sizeof(Colour));
    SDL_SetTextureBlendMode(glyphs, SDL_BLENDMODE_BLEND);
    Lettering *lettering = g_new(Lettering, 1);
    *lettering = (Lettering){renderer, glyphs, image->width / SIDE, g_string_new(list)};
    g_string_replace(lettering->characters, "\n", "", 0);
    return lettering;
}

void lettering_free(Lettering *lettering)
{
    SDL_DestroyTexture(lettering->glyphs);
    g_string_free(lettering->characters, TRUE);
    g_free(lettering);
}

void choose_pen(SDL_Renderer *renderer, Colour colour, guint8 opacity)
{
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, colour >> 16, colour >> 8, colour, opacity);
}

void lettering_write(const Lettering *lettering, int x, int y, int zoom, const char *text,
                     Colour ink, Colour paper)
{
    choose_pen(lettering->renderer, paper, PAPER_OPACITY);
    SDL_RenderFillRect(lettering->renderer,
                       &(SDL_Rect){x, y, (int)g_utf8_strlen(text, -1) * LETTER_WIDTH * zoom,
                                   LETTER_HEIGHT * zoom});
    SDL_SetTextureColorMod(lettering->glyphs, ink >> 16, ink >> 8, ink);
    const char *all = lettering->characters->str;
    for (; *text; text = g_utf8_next_char(text), x += LETTER_WIDTH * zoom) {
        const char *found = g_utf8_strchr(all, -1, g_utf8_get_char(text));
        int index = (int)g_utf8_pointer_to_offset(all, found ? found : strchr(all, '?'));
        SDL_RenderCopy(lettering->renderer, lettering->glyphs,
                       &(SDL_Rect){index % lettering->columns * SIDE,
                                   index / lettering->columns * SIDE, SIDE, SIDE},
                       &(SDL_Rect){x, y + zoom, SIDE * zoom, SIDE * zoom});
    }
}
