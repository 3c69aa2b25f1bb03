/* The terminal as a Screen: the view, the panel under it, and a line of keys at the bottom. */
#include <signal.h>

#include "include/cartwright/pad.h"
#include "player/terminal/draw.h"
#include "player/terminal/keys.h"
#include "player/terminal/tty.h"

#define GREY 0xFF909090u

typedef struct {
    Screen screen;
    Depth depth;
    Keys keys;
    View view;
    Grid *sent;
} Terminal;

static Controls terminal_read(Screen *screen)
{
    Terminal *terminal = (Terminal *)screen;
    g_autoptr(GString) typed = g_string_new(NULL);
    tty_read(typed);
    Controls controls = keys_read(&terminal->keys, typed->str, typed->len);
    controls.quit |= tty_is_ending();
    if (terminal->keys.suspends) {
        terminal->keys = (Keys){0};
        kill(0, SIGTSTP); /* the whole job, as the terminal itself would */
    }
    return controls;
}

static void draw_keys(const Terminal *terminal, Grid *grid)
{
    const Keys *keys = &terminal->keys;
    g_autofree char *line =
        keys->reports_releases
            ? g_strdup("arrows move  X a  Z b  Enter start  Backspace select  Q quit")
            : g_strdup_printf("arrows (Shift: keep on)  X a  C short a  Z b  V %s b  Enter start  "
                              "Q quit",
                              keys->locked & CW_B ? "free" : "lock");
    grid_print(grid, MAX(grid->columns - (int)strlen(line), 0) / 2, grid->rows - 1, line, GREY, 0);
}

static void terminal_show(Screen *screen, const Showing *showing)
{
    Terminal *terminal = (Terminal *)screen;
    if (tty_was_disturbed())
        g_clear_pointer(&terminal->sent, g_free);
    int columns, rows, hud_rows = panel_hud_rows(showing->playback);
    tty_size(&columns, &rows);
    Grid *grid = grid_new(columns, rows);
    View *view = &terminal->view;
    view_follow(view, showing->playback, columns, MAX(rows - 1 - hud_rows, 0));
    Easel easel = {showing->playback, showing->terminal_art, view, terminal->depth, grid};
    draw_view(&easel);
    int panel_rows = peek_byte(showing->playback, "cw_panel_rows", 0);
    draw_panel(&easel, MIN(view->row + view_rows(view) + MAX(hud_rows, panel_rows), rows - 1));
    draw_keys(terminal, grid);

    g_autoptr(GString) bytes = g_string_new(NULL);
    grid_send(grid, terminal->sent, terminal->depth, bytes);
    tty_write(bytes);
    g_free(terminal->sent);
    terminal->sent = grid;
}

static void terminal_close(Screen *screen)
{
    tty_give_back();
    g_free(((Terminal *)screen)->sent);
    g_free(screen);
}

Screen *terminal_open(gboolean plain, GError **error)
{
    if (!tty_take(error))
        return NULL;
    Terminal *terminal = g_new0(Terminal, 1);
    terminal->screen = (Screen){terminal_read, terminal_show, terminal_close};
    terminal->depth = plain ? DEPTH_PLAIN : tty_depth();
    return &terminal->screen;
}
