/* Gives each web a variable of its own: a web is the writes of a variable that can reach the same
 * reads. Variables that nothing names any more are dropped. */
#include "tool/write/z80/sheet.h"

typedef struct {
    const Sheet *sheet;
    GArray *leaders; /* by web: an earlier one that it has joined, or itself */
    GArray *words;   /* webs in twos, low first, that are the halves of a word */
    int *current;    /* by cell */
    int **at_labels; /* by label and cell */
} Webs;

static int leader_of(const Webs *webs, int web)
{
    int *leaders = (int *)webs->leaders->data;
    while (leaders[web] != web)
        web = leaders[web] = leaders[leaders[web]];
    return web;
}

static int new_web(const Webs *webs)
{
    int web = (int)webs->leaders->len;
    g_array_append_val(webs->leaders, web);
    return web;
}

static gboolean is_variable(const Webs *webs, int cell)
{
    return sheet_cell(webs->sheet, cell)->kind == CELL_VARIABLE;
}

/* Webs are numbered after the cells, so that both can be in a line at once. */
static int web_in(const Webs *webs, int cell)
{
    if (!is_variable(webs, cell))
        return cell;
    return webs->current[cell] ? webs->current[cell] : (webs->current[cell] = new_web(webs));
}

static void meet(const Webs *webs, guint line, guint label_line)
{
    int **there = &webs->at_labels[sheet_line(webs->sheet, line)->number];
    if (!*there)
        *there = g_new0(int, webs->sheet->cells->len);
    EACH_LIVE (cell, webs->sheet, label_line) {
        int web = leader_of(webs, web_in(webs, cell));
        if ((*there)[cell])
            g_array_index(webs->leaders, int, web) = leader_of(webs, (*there)[cell]);
        (*there)[cell] = web;
    }
}

/* The halves of a word of the source are neighbours, with the low one at an even offset. */
static void note_word(const Webs *webs, guint line, int cell)
{
    const Cell *own = sheet_cell(webs->sheet, cell);
    EACH_LIVE (other, webs->sheet, line) {
        const Cell *half = sheet_cell(webs->sheet, other);
        if (!own->symbol || half->symbol != own->symbol || half->offset != (own->offset ^ 1))
            continue;
        int word[2];
        word[own->offset & 1] = web_in(webs, cell);
        word[half->offset & 1] = web_in(webs, other);
        g_array_append_vals(webs->words, word, 2);
    }
}

static void name_webs(const Webs *webs, guint index)
{
    Line *line = sheet_line(webs->sheet, index);
    for (int i = ARGS; i-- > 0;) {
        Arg *arg = &line->args[i];
        int cell = arg->cell;
        arg->index = web_in(webs, arg->index);
        arg->index_high = web_in(webs, arg->index_high);
        if (i < 2 && !(OPCODE_INFO[line->opcode].traits & READS) && is_variable(webs, cell)) {
            webs->current[cell] = 0;
            if (i == 0)
                note_word(webs, index, cell);
        }
        arg->cell = web_in(webs, cell);
    }
    if (!falls_through(line))
        memset(webs->current, 0, webs->sheet->cells->len * sizeof *webs->current);
}

static void renumber(const Webs *webs, int *cell, int *numbers, GArray *cells)
{
    int web = leader_of(webs, *cell);
    if (web >= FIRST_CELL && !numbers[web]) {
        Cell fresh = web < (int)webs->sheet->cells->len ? *sheet_cell(webs->sheet, web)
                                                        : (Cell){.kind = CELL_VARIABLE};
        numbers[web] = (int)cells->len;
        g_array_append_val(cells, fresh);
    }
    *cell = web < FIRST_CELL ? web : numbers[web];
}

void sheet_split_webs(Sheet *sheet)
{
    g_autoptr(GArray) leaders = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree int *current = g_new0(int, sheet->cells->len);
    g_autofree int **at_labels = g_new0(int *, sheet->labels + 1);
    g_autofree guint *labels = label_lines(sheet);
    Webs webs = {sheet, leaders, words, current, at_labels};
    while (leaders->len < sheet->cells->len)
        new_web(&webs);
    for (guint i = 0; i < sheet->lines->len; i++) {
        const Line *line = sheet_line(sheet, i);
        if (line->opcode == JUMP || line->opcode == LABEL)
            meet(&webs, i, labels[line->number]);
        name_webs(&webs, i);
    }
    for (int i = 0; i < sheet->labels; i++)
        g_free(at_labels[i]);

    g_autofree int *numbers = g_new0(int, leaders->len);
    GArray *cells = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Cell)), FIRST_CELL);
    for (guint i = 0; i < sheet->lines->len; i++) {
        for (Arg *arg = sheet_line(sheet, i)->args, *end = arg + ARGS; arg < end; arg++) {
            renumber(&webs, &arg->cell, numbers, cells);
            renumber(&webs, &arg->index, numbers, cells);
            renumber(&webs, &arg->index_high, numbers, cells);
        }
    }
    for (guint i = 0; i < words->len; i += 2) {
        int *word = &g_array_index(words, int, i);
        renumber(&webs, &word[0], numbers, cells);
        renumber(&webs, &word[1], numbers, cells);
        g_array_index(cells, Cell, word[0]).high = word[1];
    }
    g_array_unref(sheet->cells);
    sheet->cells = cells;
    sheet_sweep(sheet);
}
