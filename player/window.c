/* The SDL window: whole-number scaling, centred on black. */
#include "player/input.h"
#include "player/screen.h"

typedef struct {
    Screen screen;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int width, height; /* of the texture */
    Input input;
} Window;

static void toggle_full_screen(Window *window)
{
    gboolean was_full = SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->window, was_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    SDL_ShowCursor(was_full ? SDL_ENABLE : SDL_DISABLE);
}

static Controls window_read(Screen *screen)
{
    Window *window = (Window *)screen;
    Controls controls = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            controls.quit = TRUE;
        else if (key == SDLK_F11 || (key == SDLK_RETURN && (event.key.keysym.mod & KMOD_ALT)))
            toggle_full_screen(window);
        else
            input_notice(&window->input, &event);
    }
    for (guint pad = 0; pad < G_N_ELEMENTS(controls.pads); pad++)
        controls.pads[pad] = input_read(&window->input, pad);
    return controls;
}

static void window_show(Screen *screen, const Showing *showing)
{
    Window *window = (Window *)screen;
    const Image *picture = showing->playback->frame.picture;
    if (picture->width != window->width || picture->height != window->height) {
        window->width = picture->width;
        window->height = picture->height;
        g_clear_pointer(&window->texture, SDL_DestroyTexture);
        window->texture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              picture->width, picture->height);
        SDL_RenderSetLogicalSize(window->renderer, picture->width, picture->height);
        SDL_RenderSetIntegerScale(window->renderer, SDL_TRUE);
        SDL_SetWindowMinimumSize(window->window, picture->width, picture->height);
    }
    SDL_UpdateTexture(window->texture, NULL, picture->pixels, picture->width * (int)sizeof(Colour));
    SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}

static void window_close(Screen *screen)
{
    Window *window = (Window *)screen;
    g_clear_pointer(&window->renderer, SDL_DestroyRenderer);
    g_clear_pointer(&window->window, SDL_DestroyWindow);
    SDL_Quit();
    g_free(window);
}

/* With no display SDL falls back on drivers that show nothing, unless it is told which to use. */
static gboolean start_video(GError **error)
{
    gboolean started = SDL_Init(SDL_INIT_VIDEO) == 0;
    const char *const UNSEEN[] = {"offscreen", "dummy", "evdev", NULL};
    if (started &&
        (g_getenv("SDL_VIDEODRIVER") || !g_strv_contains(UNSEEN, SDL_GetCurrentVideoDriver())))
        return TRUE;
    SDL_Quit();
    return fail(error, NOWHERE,
                "there is no display to open a window on; run this on a desktop, or see a "
                "replay with 'cartwright capture'");
}

/* The largest that leaves a quarter of the display free. */
static int first_scale(int width, int height)
{
    SDL_Rect display = {0};
    SDL_GetDisplayUsableBounds(0, &display);
    return MAX(1, MIN(display.w * 3 / 4 / width, display.h * 3 / 4 / height));
}

Screen *window_open(const char *title, int width, int height, GError **error)
{
    if (!start_video(error))
        return NULL;
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        warn(NOWHERE, "game controllers will not work: %s", SDL_GetError());
    SDL_StopTextInput();

    Window *window = g_new0(Window, 1);
    window->screen = (Screen){window_read, window_show, window_close};
    int scale = first_scale(width, height);
    window->window =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width * scale,
                         height * scale, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->window)
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!window->renderer) {
        set_error(error, NOWHERE, "cannot open a window: %s", SDL_GetError());
        window_close(&window->screen);
        return NULL;
    }
    return &window->screen;
}
