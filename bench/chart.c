/* The swarm's cycles an actor: a group of bars for each console, each group to its own scale. */
#include "bench/bench.h"

#include "tool/profile/summary.h"

enum { WIDTH = 720, TOP = 44, LINE = 22, GAP = 14, BAR_LEFT = 230, BAR_WIDTH = 320 };

static void add_bar(GString *svg, guint y, const char *name, const json_t *row, guint longest,
                    const char *colour)
{
    guint cycles = number_of(row, "cycles_per_actor"), width = MAX(cycles * BAR_WIDTH / longest, 1);
    g_autofree char *label = g_markup_escape_text(name, -1);
    g_string_append_printf(
        svg,
        "<text x='%d' y='%u' text-anchor='end'>%s</text>"
        "<rect x='%d' y='%u' width='%u' height='15' rx='2' fill='%s'/>"
        "<text x='%u' y='%u'>%u <tspan fill='#6d685e'>(%u actors)</tspan></text>\n",
        BAR_LEFT - 8, y + 12, label, BAR_LEFT, y, width, colour, BAR_LEFT + width + 6, y + 12,
        cycles, number_of(row, "actors"));
}

/* Gives the y below it. */
static guint add_console(GString *svg, guint y, const Console *console, const json_t *rows,
                         const json_t *peers)
{
    const json_t *ours = NULL, *row;
    for (gsize i = 0; (row = json_array_get(rows, i)); i++)
        if (!g_strcmp0(text_of(row, "target"), console->target) &&
            !g_strcmp0(text_of(row, "workload"), "swarm") &&
            !g_strcmp0(text_of(row, "build"), "tuned"))
            ours = row;
    if (!ours)
        return y;
    guint longest = MAX(number_of(ours, "cycles_per_actor"), 1);
    for (gsize i = 0; (row = json_array_get(peers, i)); i++)
        if (g_str_equal(text_of(row, "target"), console->target))
            longest = MAX(longest, number_of(row, "cycles_per_actor"));

    g_string_append_printf(svg, "<text x='16' y='%u' font-weight='bold'>%s</text>\n", y + 12,
                           console->name);
    add_bar(svg, y, "Cartwright", ours, longest, "#d9632b");
    for (gsize i = 0; (row = json_array_get(peers, i)); i++)
        if (g_str_equal(text_of(row, "target"), console->target))
            add_bar(svg, y += LINE, text_of(row, "name"), row, longest, "#9aa3ad");
    return y + LINE + GAP;
}

char *draw_chart(const json_t *rows, const json_t *peers)
{
    g_autoptr(GString) bars = g_string_new(NULL);
    guint y = TOP;
    for (guint i = 0; i < CONSOLE_COUNT; i++)
        y = add_console(bars, y, &CONSOLES[i], rows, peers);
    return g_strdup_printf(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%u' font-family='sans-serif' "
        "font-size='14' fill='#22201c'>\n<rect width='100%%' height='100%%' rx='6' "
        "fill='#fcfbf8'/>\n"
        "<text x='16' y='26' font-weight='bold'>Swarm: cycles an actor, and how many fit in a "
        "frame. Shorter is faster.</text>\n%s</svg>\n",
        WIDTH, y, bars->str);
}
