/* `texts`, `hud`, `scenes` and `pause`: all that goes on the panel, as pages (engine/records.h). */
#include "tool/project/typeset.h"

enum {
    PANEL_ROWS = 18,
    HUD_ROWS = 2,
    SCENE_ROWS = 8,
    LINES_A_PAGE = 3,
    MOST_TEXTS = 254,
    MOST_LIVE_BLANKS = 12,
    TEXT_WIDTH = CW_PANEL_COLUMNS - 2,
    CHOICE_INDENT = 3,
};

typedef struct {
    Loader *loader;
    Font *font;
    Blob *blob;
    guint tallest; /* of the texts' pages */
} Printer;

typedef struct {
    guint8 glyphs[PANEL_ROWS][CW_PANEL_COLUMNS];
    cw_page_record head;
    GByteArray *blanks;
} Page;

static void add_line(Page *page, const GArray *line, guint column)
{
    guint row = page->head.lines++;
    for (guint i = 0; line && i < line->len; i++) {
        Sort sort = g_array_index(line, Sort, i);
        if (!sort.is_blank) {
            page->glyphs[row][column++] = sort.glyph;
            continue;
        }
        sort.blank.line = row;
        sort.blank.column = column;
        column += sort.blank.width;
        g_byte_array_prepend(page->blanks, (const guint8 *)&sort.blank, sizeof sort.blank);
        page->head.blanks++;
    }
}

static void write_page(GByteArray *text, const Page *page)
{
    g_byte_array_append(text, (const guint8 *)&page->head, sizeof page->head);
    g_byte_array_append(text, page->glyphs[0], page->head.lines * CW_PANEL_COLUMNS);
    g_byte_array_append(text, page->blanks->data, page->blanks->len);
}

static guint margin_for(const GArray *line, gboolean centred, guint otherwise)
{
    return centred ? (CW_PANEL_COLUMNS - line_width(line)) / 2 : otherwise;
}

static GPtrArray *typeset_lines(Printer *printer, Node *list, guint width)
{
    GPtrArray *lines = lines_new();
    for (guint i = 0; i < node_length(list); i++) {
        Node *item = node_at(list, i);
        g_autofree char *text = g_strchomp(g_strdup(node_text(item, "")));
        g_auto(GStrv) parts = g_strsplit(text, "\n", -1);
        for (guint j = 0; j < MAX(g_strv_length(parts), 1); j++)
            typeset_line(printer->font, printer->loader, item, *parts ? parts[j] : "", width,
                         lines);
    }
    return lines;
}

/* A list of pages, each a list of lines. A list in game.yaml is one page, as written. Other text is
 * wrapped, and an empty line in it starts a page. */
static GPtrArray *paginate(Printer *printer, Node *say, guint lines_a_page)
{
    GPtrArray *pages = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    if (say && say->type == NODE_LIST) {
        g_ptr_array_add(pages, typeset_lines(printer, say, TEXT_WIDTH));
        return pages;
    }
    g_auto(GStrv) paragraphs = g_strsplit(node_text(say, ""), "\n", -1);
    GPtrArray *page = NULL;
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_autoptr(GPtrArray) lines = lines_new();
        typeset_paragraph(printer->font, printer->loader, say, g_strchomp(*paragraph), TEXT_WIDTH,
                          lines);
        page = lines->len ? page : NULL;
        for (guint i = 0; i < lines->len; i++) {
            if (!page || page->len == lines_a_page)
                g_ptr_array_add(pages, page = lines_new());
            g_ptr_array_add(page, g_array_ref(lines->pdata[i]));
        }
    }
    if (!pages->len)
        g_ptr_array_add(pages, lines_new());
    return pages;
}

static GByteArray *add_text(Printer *printer, Node *node)
{
    if (printer->blob->parts->len == MOST_TEXTS)
        node_mistake(node, "this is more than the %d texts that fit; join some", MOST_TEXTS);
    g_ptr_array_add(printer->blob->parts, g_byte_array_new());
    return printer->blob->parts->pdata[printer->blob->parts->len - 1];
}

static void load_text(Printer *printer, Node *node, guint number, guint room)
{
    Loader *loader = printer->loader;
    guint lines_a_page = node_integer(node_option(node, "lines"), LINES_A_PAGE, 1, PANEL_ROWS - 1);
    gboolean centred = node_flag(node_option(node, "centre"), FALSE);
    Node *say = node->type == NODE_MAPPING ? node_get(node, "say") : node;
    g_autoptr(GPtrArray) pages = paginate(printer, say, lines_a_page);
    g_autoptr(GPtrArray) choices =
        typeset_lines(printer, node_option(node, "choices"), CW_PANEL_COLUMNS - CHOICE_INDENT - 1);
    read_callback(loader, node_option(node, "on_show"), NO_PARAMETERS, "text_on_show", number);
    read_callback(loader, node_option(node, "on_close"), NO_PARAMETERS, "text_on_close", number);

    if (pages->len > G_MAXUINT8)
        node_mistake(node, "this has %u pages, and %d fit; split it", pages->len, G_MAXUINT8);

    GByteArray *text = add_text(printer, node);
    for (guint i = 0; i < pages->len; i++) {
        const GPtrArray *lines = pages->pdata[i];
        g_autoptr(GByteArray) blanks = g_byte_array_new();
        Page page = {.head = {.lines = 1, .is_last = i + 1 == pages->len}, .blanks = blanks};
        page.head.choices = page.head.is_last ? MIN(choices->len, PANEL_ROWS) : 0;
        /* Pages of one text are one height, so that the panel does not jump. */
        gboolean is_padded = !page.head.choices && (pages->len > 1 || node_option(node, "lines"));
        guint height = 1 + MAX(lines->len, is_padded ? lines_a_page : 0) + page.head.choices;
        if (height > room) {
            node_mistake(node,
                         "a page of this takes %u rows, %u more than the %u that fit; shorten it",
                         height, height - room, room);
            return;
        }
        memset(page.glyphs[0], (int)font_glyph(printer->font, MARK_RULE, node), CW_PANEL_COLUMNS);
        for (guint line = 0; page.head.lines < height - page.head.choices; line++)
            add_line(&page, line < lines->len ? lines->pdata[line] : NULL,
                     line < lines->len ? margin_for(lines->pdata[line], centred, 1) : 0);
        for (guint choice = 0; choice < page.head.choices; choice++)
            add_line(&page, choices->pdata[choice], CHOICE_INDENT);
        if (page.head.choices)
            set_number(loader->settings, "GLYPH_POINTER",
                       (int)font_glyph(printer->font, MARK_POINTER, node));
        if (!page.head.is_last)
            page.glyphs[height - 1][CW_PANEL_COLUMNS - 1] =
                font_glyph(printer->font, MARK_MORE, node);
        write_page(text, &page);
        printer->tallest = MAX(printer->tallest, height);
    }
}

/* Lines that stay on the panel, with blanks that keep up. Gives how many there are. */
static guint load_live_text(Printer *printer, Node *node, guint most_lines, gboolean centred)
{
    g_autoptr(GPtrArray) lines = typeset_lines(printer, node, CW_PANEL_COLUMNS);
    g_autoptr(GByteArray) blanks = g_byte_array_new();
    Page page = {.head = {.is_last = TRUE}, .blanks = blanks};
    if (lines->len > most_lines)
        node_mistake(node, "this has %u lines, and %u fit; drop some", lines->len, most_lines);
    for (guint i = 0; i < MIN(lines->len, most_lines); i++)
        add_line(&page, lines->pdata[i], margin_for(lines->pdata[i], centred, 0));
    if (page.head.blanks > MOST_LIVE_BLANKS)
        node_mistake(node, "this shows %u values, and %d fit; drop some", page.head.blanks,
                     MOST_LIVE_BLANKS);
    Settings *settings = printer->loader->settings;
    set_number(settings, "LIVE_BLANKS", MAX(get_number(settings, "LIVE_BLANKS"), page.head.blanks));
    write_page(add_text(printer, node), &page);
    return page.head.lines;
}

void name_texts(Loader *loader)
{
    Node *texts = node_get(loader->root, "texts");
    for (guint i = 0; i < node_entries(texts); i++)
        name_add(loader, "TEXT_", node_at(texts, i)->key, i, node_at(texts, i)->place);
    set_number(loader->settings, "TEXTS", (int)MAX(node_entries(texts), 1));
    if (node_entries(texts))
        use_feature(loader->settings, "TEXTS");
}

/* Gives the most rows that a map's own lines take. */
static guint load_map_lines(Printer *printer, Node *hud)
{
    Loader *loader = printer->loader;
    guint hud_text = printer->blob->parts->len, most = 0;
    guint hud_rows = node_length(hud) ? load_live_text(printer, hud, HUD_ROWS, FALSE) : 0;
    for (guint map = 0; map < loader->map_nodes->len; map++) {
        Node *node = loader->map_nodes->pdata[map];
        guint text = hud_text, rows = 0;
        if (!get_entry(loader->settings, "map_is_scene", map)) {
            rows = node_flag(node_get(node, "hud"), TRUE) ? hud_rows : 0;
        } else if (node_length(node_get(node, "text"))) {
            text = printer->blob->parts->len;
            rows = load_live_text(printer, node_get(node, "text"), SCENE_ROWS, TRUE);
        }
        set_entry(loader->settings, "map_text", map, text);
        set_entry(loader->settings, "map_panel_rows", map, rows);
        most = MAX(most, rows);
    }
    return most;
}

void load_texts(Loader *loader)
{
    Settings *settings = loader->settings;
    Node *texts = node_get(loader->root, "texts"), *gauges = node_get(loader->root, "gauges");
    g_autoptr(Font) font = font_load(loader);
    Printer printer = {loader, font,
                       game_add_blob(loader->game, "cw_texts", "a text", loader->root->place), 0};
    set_number(settings, "LIVE_BLANKS", 1);
    set_number(settings, "GLYPH_MINUS", 0);
    set_number(settings, "GLYPH_POINTER", 0);

    for (guint i = 0; i < node_entries(texts); i++)
        load_text(&printer, node_at(texts, i), i, PANEL_ROWS - HUD_ROWS);
    guint rows = load_map_lines(&printer, node_get(loader->root, "hud")) + printer.tallest;
    for (guint i = 0; i < node_entries(gauges); i++)
        if (!((Node *)gauges->items->pdata[i])->is_read)
            node_mistake(node_at(gauges, i),
                         "no text shows this gauge; write {%s} in one, or remove it",
                         node_at(gauges, i)->key);
    set_number(settings, "PANEL_ROWS", (int)MIN(rows, PANEL_ROWS));
    if (rows)
        font_finish(font);
}

void load_scenes(Loader *loader)
{
    Settings *settings = loader->settings;
    Node *pause = node_get(loader->root, "pause");
    int first_play = -1;
    set_number(settings, "PAUSE_TEXT", node_name(loader, pause, "TEXT_", -1));
    for (guint map = 0; map < loader->map_nodes->len; map++) {
        if (!get_entry(settings, "map_is_scene", map)) {
            first_play = first_play < 0 ? (int)map : first_play;
            continue;
        }
        Node *node = loader->map_nodes->pdata[map];
        set_entry(settings, "map_next", map,
                  node_name(loader, node_get(node, "next"), "PLACE_", CW_NOWHERE));
        set_entry(settings, "map_restarts", map, node_flag(node_get(node, "new_game"), FALSE));
        use_feature(settings, "SCENES");
    }
    if (pause)
        use_feature(settings, "SCENES");
    set_number(settings, "FIRST_PLAY", MAX(first_play, 0));
}
