#include "player/terminal/grid.h"

#include "player/terminal/colours.h"

static const Letter BLANK = {' ', 0, 0};

Grid *grid_new(int columns, int rows)
{
    Grid *grid = g_malloc(sizeof(Grid) + sizeof(Letter) * columns * rows);
    *grid = (Grid){columns, rows};
    for (int i = 0; i < columns * rows; i++)
        grid->letters[i] = BLANK;
    return grid;
}

void grid_put(Grid *grid, int column, int row, Letter letter)
{
    gunichar character = letter.character;
    if (character != UPPER_HALF && (!g_unichar_isprint(character) || g_unichar_iswide(character) ||
                                    g_unichar_iszerowidth(character)))
        letter.character = '?';
    if (column >= 0 && row >= 0 && column < grid->columns && row < grid->rows)
        grid->letters[row * grid->columns + column] = letter;
}

void grid_print(Grid *grid, int column, int row, const char *text, Colour ink, Colour paper)
{
    for (; *text; text = g_utf8_next_char(text))
        grid_put(grid, column++, row, (Letter){g_utf8_get_char(text), ink, paper});
}

static gunichar in_ascii(gunichar character)
{
    static const char MARKS[] = "─━│▶▼▲◀←→↑↓♥♡★●○·×…«»°■□◆△♠†¶☾";
    static const char PLAIN[] = "--|>v^<<>^v*.*oo.x.<>o#o*.&+P(";
    if (character < 0x80)
        return character;
    const char *mark = g_utf8_strchr(MARKS, -1, character);
    if (mark)
        return PLAIN[g_utf8_pointer_to_offset(MARKS, mark)];
    char text[8] = {0};
    g_unichar_to_utf8(character, text);
    g_autofree char *letters = g_str_to_ascii(text, "C");
    return g_ascii_isgraph(*letters) ? *letters : '?';
}

/* Letters that look alike come out equal, so that neither is sent in place of the other. */
static Letter reduced(Letter letter, Depth depth)
{
    if (depth == DEPTH_PLAIN)
        return (Letter){in_ascii(letter.character), 0, 0};
    letter.ink = terminal_colour(letter.ink, depth);
    letter.paper = terminal_colour(letter.paper, depth);
    if (letter.character == UPPER_HALF && letter.ink == letter.paper)
        letter.character = ' ';
    if (letter.character == ' ')
        letter.ink = 0;
    else if (letter.paper && letter.ink == letter.paper) /* a letter must stay readable */
        letter.ink = terminal_colour(letter.paper & 0xFF ? 0xFF000000 : 0xFFFFFFFF, depth);
    return letter;
}

enum { FOR_INK = 30, FOR_PAPER = 40 };

static void choose_colour(GString *bytes, int use, Colour colour, Depth depth)
{
    guint number = colour & 0xFF;
    if (!colour)
        g_string_append_printf(bytes, "\033[%dm", use + 9);
    else if (depth == DEPTH_TRUE)
        g_string_append_printf(bytes, "\033[%d;2;%u;%u;%um", use + 8, colour >> 16 & 0xFF,
                               colour >> 8 & 0xFF, number);
    else if (depth == DEPTH_256)
        g_string_append_printf(bytes, "\033[%d;5;%um", use + 8, number);
    else
        g_string_append_printf(bytes, "\033[%um", use + (number < 8 ? number : number + 52));
}

static void write_letter(GString *bytes, Letter letter, Letter *pen, Depth depth)
{
    if (letter.paper != pen->paper)
        choose_colour(bytes, FOR_PAPER, pen->paper = letter.paper, depth);
    if (letter.character != ' ' && letter.ink != pen->ink)
        choose_colour(bytes, FOR_INK, pen->ink = letter.ink, depth);
    g_string_append_unichar(bytes, letter.character);
}

void grid_send(Grid *now, const Grid *before, Depth depth, GString *bytes)
{
    gboolean is_whole = !before || before->columns != now->columns || before->rows != now->rows;
    g_autoptr(GString) changes = g_string_new(is_whole ? "\033[0m\033[2J" : "");
    Letter pen = BLANK;
    for (int i = 0, cursor = -1; i < now->columns * now->rows; i++) {
        Letter letter = now->letters[i] = reduced(now->letters[i], depth);
        if (memcmp(&letter, is_whole ? &BLANK : &before->letters[i], sizeof letter) == 0)
            continue;
        if (i != cursor || i % now->columns == 0)
            g_string_append_printf(changes, "\033[%d;%dH", i / now->columns + 1,
                                   i % now->columns + 1);
        write_letter(changes, letter, &pen, depth);
        cursor = i + 1;
    }
    /* A terminal that knows this mode shows the whole change at once. */
    if (changes->len)
        g_string_append_printf(bytes, "\033[?2026h%s%s\033[?2026l", changes->str,
                               pen.ink || pen.paper ? "\033[0m" : "");
}
