#include "tool/project/typeset.h"

GPtrArray *lines_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

static guint sort_width(const Sort *sort)
{
    return sort->is_blank ? sort->blank.width : 1;
}

guint line_width(const GArray *line)
{
    guint width = 0;
    for (guint i = 0; i < line->len; i++)
        width += sort_width(&g_array_index(line, Sort, i));
    return width;
}

static void report_unknown(Loader *loader, Node *node, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    Node *gauges = node_get(loader->root, "gauges");
    for (guint i = 0; i < loader->game->variables->len; i++)
        g_ptr_array_add(names, ((Variable *)loader->game->variables->pdata[i])->name);
    for (guint i = 0; i < node_entries(gauges); i++)
        g_ptr_array_add(names, ((Node *)gauges->items->pdata[i])->key);
    names_list(loader, "ICON_", names);
    g_ptr_array_add(names, NULL);
    g_autofree char *advice = suggest(name, (const char **)names->pdata);
    node_mistake(node, "there is no variable, gauge or icon '%s'; %s", name, advice);
}

/* From "coins" or "keys[1]". Gives its type, or NULL after a mistake. */
static const Type *find_value(Loader *loader, Node *node, const char *text, guint widest,
                              guint16 *offset)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "[]", 3);
    const Variable *variable =
        variable_named(loader->game->variables, *parts ? g_strstrip(*parts) : "");
    gint64 index = 0;
    if (!variable)
        report_unknown(loader, node, text);
    else if (variable->length
                 ? !parts[1] || !parse_integer(parts[1], 0, variable->length - 1, &index)
                 : parts[1] != NULL)
        node_mistake(node, "'%s' has %u elements; write %s%s", variable->name, variable->length,
                     variable->name, variable->length ? "[0] for the first" : " alone");
    else if (variable->type->size > widest)
        node_mistake(node,
                     "'%s' is a %s, and %u bits is the most that can be shown here; make it "
                     "narrower",
                     variable->name, variable->type->name, 8 * widest);
    else
        return *offset = variable->offset + index * variable->type->size, variable->type;
    return NULL;
}

static cw_blank_record read_gauge(Loader *loader, Node *gauge)
{
    Node *value = node_need(gauge, "value", "hearts"), *limit = node_get(gauge, "of");
    guint16 value_at = 0, limit_at = CW_NO_LIMIT;
    if (value)
        find_value(loader, value, node_text(value, ""), 1, &value_at);
    if (limit)
        find_value(loader, limit, node_text(limit, ""), 1, &limit_at);
    return (cw_blank_record){
        .style = CW_BLANK_GAUGE,
        .width = node_integer(node_get(gauge, "width"), 1, 1, CW_PANEL_COLUMNS - 2),
        .value = value_at,
        .limit = limit_at,
        .full = node_name(loader, node_need(gauge, "full", "heart"), "ICON_", 0),
        .empty = node_name(loader, node_get(gauge, "empty"), "ICON_", 0),
    };
}

static Sort read_braces(Font *font, Loader *loader, Node *node, const char *inside)
{
    g_auto(GStrv) parts = g_strsplit(*inside ? inside : " ", ":", 2);
    const char *name = g_strstrip(parts[0]);
    Node *gauge = node_get(node_get(loader->root, "gauges"), name);
    int icon = name_find(loader, "ICON_", name);
    if (gauge)
        return (Sort){.is_blank = TRUE, .blank = read_gauge(loader, gauge)};
    if (icon >= 0 && !parts[1]) {
        if (variable_named(loader->game->variables, name))
            node_mistake(node, "'%s' is both an icon and a variable; rename one of them", name);
        return (Sort){.glyph = icon};
    }

    guint16 offset;
    const Type *type = find_value(loader, node, name, 2, &offset);
    if (!type)
        return (Sort){0};
    gint64 digits = (type->size == 1 ? 3 : 5) + type->is_signed;
    if (parts[1] && !parse_integer(g_strstrip(parts[1]), 1, 8, &digits))
        node_mistake(node, "'%s' is not a number of digits; write {%s:4}, with 1 to 8", parts[1],
                     name);
    if (type->is_signed)
        set_number(loader->settings, "GLYPH_MINUS", (int)font_glyph(font, '-', node));
    return (Sort){.is_blank = TRUE,
                  .blank = {.width = digits,
                            .style = parts[1] ? CW_BLANK_PADDED : CW_BLANK_NUMBER,
                            .value = offset,
                            .is_wide = type->size == 2,
                            .is_signed = type->is_signed}};
}

static GArray *read_sorts(Font *font, Loader *loader, Node *node, const char *text)
{
    GArray *sorts = g_array_new(FALSE, FALSE, sizeof(Sort));
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        Sort sort;
        if (*at == '{' && at[1] != '{') {
            const char *end = strchr(at, '}');
            if (!end) {
                node_mistake(node, "a { is never closed; add the }, or write {{ for a brace");
                break;
            }
            g_autofree char *inside = g_strndup(at + 1, end - at - 1);
            sort = read_braces(font, loader, node, inside);
            at = end;
        } else {
            at += (*at == '{' || *at == '}') && at[1] == *at;
            sort = (Sort){.glyph = font_glyph(font, g_utf8_get_char(at), node),
                          .is_space = *at == ' '};
        }
        g_array_append_val(sorts, sort);
    }
    return sorts;
}

void typeset_line(Font *font, Loader *loader, Node *node, const char *text, guint width,
                  GPtrArray *lines)
{
    GArray *line = read_sorts(font, loader, node, text);
    if (line_width(line) > width) {
        node_mistake(node,
                     "\"%s\" takes %u columns, %u more than the %u that every console shows; "
                     "shorten it",
                     text, line_width(line), line_width(line) - width, width);
        g_array_set_size(line, 0);
    }
    g_ptr_array_add(lines, line);
}

void typeset_paragraph(Font *font, Loader *loader, Node *node, const char *text, guint width,
                       GPtrArray *lines)
{
    g_autoptr(GArray) all = read_sorts(font, loader, node, text);
    const Sort *sorts = (const Sort *)all->data;
    for (guint start = 0; start < all->len;) {
        guint end = start, last_space = 0;
        for (guint used = 0; end < all->len && (used += sort_width(&sorts[end])) <= width; end++)
            last_space = sorts[end].is_space ? end : last_space;
        /* A word that is longer than a line is cut. */
        if (end < all->len && !sorts[end].is_space && last_space > start)
            end = last_space;
        GArray *line = g_array_new(FALSE, FALSE, sizeof(Sort));
        g_ptr_array_add(lines, g_array_append_vals(line, sorts + start, end - start));
        for (start = end; start < all->len && sorts[start].is_space;)
            start++;
    }
}
