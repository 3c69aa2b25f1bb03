#include "tool/project/yaml.h"

#include <math.h>
#include <yaml.h>

#include "tool/support/files.h"

/* Aliases can make a small file endless or enormous. */
enum { DEEPEST = 16, MOST_NODES = 200000, LARGEST_FILE = 4 << 20 };

void mistake(Yaml *yaml, Place place, const char *format, ...)
{
    if (yaml->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    set_error(&yaml->error, place, "%s", text);
}

gboolean same_name(const char *a, const char *b)
{
    if (g_str_is_ascii(a) && g_str_is_ascii(b))
        return g_ascii_strcasecmp(a, b) == 0;
    g_autofree char *first = g_utf8_casefold(a, -1), *second = g_utf8_casefold(b, -1);
    g_autofree char *first_composed = g_utf8_normalize(first, -1, G_NORMALIZE_NFC);
    g_autofree char *second_composed = g_utf8_normalize(second, -1, G_NORMALIZE_NFC);
    return g_strcmp0(first_composed, second_composed) == 0;
}

static void node_free(gpointer data)
{
    Node *node = data;
    g_free(node->key);
    g_free(node->text);
    g_ptr_array_unref(node->items);
    g_ptr_array_unref(node->asked);
    g_free(node);
}

void free_yaml(Yaml *yaml)
{
    if (yaml->root)
        node_free(yaml->root);
    g_clear_error(&yaml->error);
    g_free(yaml);
}

typedef struct {
    Yaml *yaml;
    yaml_document_t document;
    const char *path;
    guint nodes;
} Copier;

static Node *copy(Copier *copier, const yaml_node_t *source, const char *key, int depth);

static void copy_entry(Copier *copier, Node *mapping, const yaml_node_pair_t *pair, int depth)
{
    const yaml_node_t *key = yaml_document_get_node(&copier->document, pair->key);
    Place place = place_at(copier->path, (int)key->start_mark.line + 1);
    if (key->type != YAML_SCALAR_NODE) {
        mistake(copier->yaml, place, "a key must be a word; put text that starts with { in quotes");
        return;
    }
    const char *name = (const char *)key->data.scalar.value;
    for (guint i = 0; i < mapping->items->len; i++) {
        const Node *earlier = mapping->items->pdata[i];
        if (same_name(earlier->key, name))
            mistake(copier->yaml, place, "'%s' is also on line %d; keep one of them", name,
                    earlier->place.line);
    }
    Node *value = copy(copier, yaml_document_get_node(&copier->document, pair->value), name, depth);
    value->place = place;
    g_ptr_array_add(mapping->items, value);
}

static Node *node_new(Yaml *yaml, Place place, const char *key, const char *text)
{
    Node *node = g_new(Node, 1);
    *node = (Node){
        .yaml = yaml,
        .type = NODE_TEXT,
        .place = place,
        .key = g_strdup(key),
        .text = g_strdup(text),
        .items = g_ptr_array_new_with_free_func(node_free),
        .asked = g_ptr_array_new_null_terminated(0, g_free, TRUE),
    };
    return node;
}

Node *node_add(Node *parent, const char *key, const char *text)
{
    Node *node = node_new(parent->yaml, parent->place, key, text);
    g_ptr_array_add(parent->items, node);
    return node;
}

static Node *copy(Copier *copier, const yaml_node_t *source, const char *key, int depth)
{
    gboolean is_text = source->type == YAML_SCALAR_NODE;
    Node *node = node_new(copier->yaml, place_at(copier->path, (int)source->start_mark.line + 1),
                          key, is_text ? (const char *)source->data.scalar.value : "");
    if (!is_text)
        node->type = source->type == YAML_SEQUENCE_NODE ? NODE_LIST : NODE_MAPPING;
    if (depth > DEEPEST || ++copier->nodes > MOST_NODES)
        node_mistake(node, "this is nested over %d deep or has over %d values; simplify it",
                     DEEPEST, MOST_NODES);
    if (node->type == NODE_LIST)
        for (yaml_node_item_t *item = source->data.sequence.items.start;
             !copier->yaml->error && item < source->data.sequence.items.top; item++)
            g_ptr_array_add(
                node->items,
                copy(copier, yaml_document_get_node(&copier->document, *item), key, depth + 1));
    if (node->type == NODE_MAPPING)
        for (yaml_node_pair_t *pair = source->data.mapping.pairs.start;
             !copier->yaml->error && pair < source->data.mapping.pairs.top; pair++)
            copy_entry(copier, node, pair, depth + 1);
    return node;
}

/* Gives FALSE at the end of the text, or after a mistake. */
static gboolean load_document(Copier *copier, yaml_parser_t *parser)
{
    if (!yaml_parser_load(parser, &copier->document)) {
        mistake(copier->yaml, place_at(copier->path, (int)parser->problem_mark.line + 1),
                "this is not YAML: %s; check the indentation (spaces, not tabs), colons, brackets "
                "and quotes",
                parser->problem);
        return FALSE;
    }
    const yaml_node_t *root = yaml_document_get_root_node(&copier->document);
    if (root && !copier->yaml->root)
        copier->yaml->root = copy(copier, root, "game.yaml", 0);
    else if (root && (root->type != YAML_SCALAR_NODE || root->data.scalar.length))
        mistake(copier->yaml, place_at(copier->path, (int)root->start_mark.line + 1),
                "a second document starts here; remove the --- above it");
    yaml_document_delete(&copier->document);
    return root != NULL;
}

/* Text pasted from a web page has no-break spaces. Those that indent, or follow a colon, become
 * plain ones; any others may be meant. */
static void mend_spaces(char *text)
{
    gboolean is_layout = TRUE;
    char *to = text;
    for (const char *from = text; *from; from++, to++) {
        gboolean mends = is_layout && from[0] == '\xC2' && from[1] == '\xA0';
        from += mends;
        *to = mends ? ' ' : *from;
        is_layout = *to == '\n' || *to == ':' || (is_layout && *to == ' ');
    }
    *to = '\0';
}

Yaml *read_yaml(const char *path, GError **error)
{
    g_autofree char *text = read_text(path, error);
    if (!text)
        return NULL;
    if (strlen(text) > LARGEST_FILE)
        return fail_null(error, place_at(path, 0), "this is over %d MB; shorten it",
                         LARGEST_FILE >> 20);

    mend_spaces(text);
    g_autoptr(Yaml) yaml = g_new0(Yaml, 1);
    Copier copier = {.yaml = yaml, .path = path};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    while (load_document(&copier, &parser))
        ;
    yaml_parser_delete(&parser);
    if (!yaml->root || yaml->root->type != NODE_MAPPING)
        mistake(yaml, place_at(path, 1), "there are no settings here; start with 'name: my-game'");
    if (yaml->error) {
        g_propagate_error(error, g_steal_pointer(&yaml->error));
        return NULL;
    }
    return g_steal_pointer(&yaml);
}

static void check_keys(Node *node)
{
    static const char *const NONE[] = {NULL};
    for (guint i = 0; i < node->items->len; i++) {
        Node *item = node->items->pdata[i];
        if (node->type == NODE_MAPPING && !item->is_read) {
            g_autofree char *advice =
                suggest(item->key, node->asked->len ? (const char **)node->asked->pdata : NONE);
            node_mistake(item, "unknown key '%s' in %s; %s", item->key, node->key, advice);
        }
        check_keys(item);
    }
}

void check_unknown_keys(Yaml *yaml)
{
    check_keys(yaml->root);
}

static void note(Node *node, guint way)
{
    if (node)
        node->reading.ways |= way;
}

static void note_range(Node *node, guint way, double least, double most)
{
    note(node, way);
    if (node) {
        node->reading.least = least;
        node->reading.most = most;
    }
}

static gboolean is_empty(const Node *node)
{
    return !node || (node->type == NODE_TEXT && (!*node->text || g_str_equal(node->text, "~")));
}

static gboolean is_mapping(Node *node)
{
    if (!is_empty(node) && node->type != NODE_MAPPING)
        node_mistake(node,
                     "'%s' takes keys and values; write them indented below it, each as "
                     "'key: value' with a space after the colon",
                     node->key);
    return node && node->type == NODE_MAPPING;
}

Node *node_get(Node *mapping, const char *key)
{
    if (!is_mapping(mapping))
        return NULL;
    if (!g_ptr_array_find_with_equal_func(mapping->asked, key, g_str_equal, NULL))
        g_ptr_array_add(mapping->asked, g_strdup(key));
    Node *item = node_peek(mapping, key);
    if (item)
        item->is_read = TRUE;
    return item;
}

Node *node_peek(const Node *mapping, const char *key)
{
    for (guint i = 0; mapping && mapping->type == NODE_MAPPING && i < mapping->items->len; i++)
        if (same_name(((Node *)mapping->items->pdata[i])->key, key))
            return mapping->items->pdata[i];
    return NULL;
}

Node *node_need(Node *mapping, const char *key, const char *example)
{
    Node *node = node_get(mapping, key);
    if (node || !mapping)
        return node;
    for (guint i = 0; mapping->type == NODE_MAPPING && i < mapping->items->len; i++) {
        const Node *item = mapping->items->pdata[i];
        g_autofree char *advice = suggest(item->key, (const char *[]){key, NULL});
        if (!item->is_read && g_str_has_prefix(advice, "did you mean"))
            node_mistake(item, "unknown key '%s' in %s; %s", item->key, mapping->key, advice);
    }
    node_mistake(mapping, "%s has no '%s'; add a line such as '%s: %s'", mapping->key, key, key,
                 example);
    return NULL;
}

Node *node_main(Node *node, const char *key, const char *example)
{
    if (node)
        node->reading.main_key = intern(key);
    return node && node->type == NODE_MAPPING ? node_need(node, key, example) : node;
}

Node *node_option(Node *node, const char *key)
{
    note(node, AS_SHORT);
    return node && node->type == NODE_MAPPING ? node_get(node, key) : NULL;
}

guint node_entries(Node *mapping)
{
    note(mapping, AS_ENTRIES);
    return is_mapping(mapping) ? mapping->items->len : 0;
}

guint node_length(Node *list)
{
    note(list, AS_LIST);
    if (list && list->type == NODE_MAPPING) {
        node_mistake(list,
                     "'%s' takes a value or a list, such as [a, b]; put text that starts with "
                     "{ or holds a colon in quotes",
                     list->key);
        return 0;
    }
    return !list || is_empty(list) ? 0 : list->type == NODE_LIST ? list->items->len : 1;
}

Node *node_at(Node *node, guint index)
{
    Node *item = node->type == NODE_TEXT ? node : node->items->pdata[index];
    item->is_read = TRUE;
    return item;
}

static const char *text_of(Node *node, const char *fallback)
{
    if (node && node->type != NODE_TEXT)
        node_mistake(node, "'%s' takes one value here; put text that starts with { or [ in quotes",
                     node->key);
    return node && node->type == NODE_TEXT ? node->text : fallback;
}

const char *node_text(Node *node, const char *fallback)
{
    note(node, AS_TEXT);
    return text_of(node, fallback);
}

gboolean parse_integer(const char *text, gint64 least, gint64 most, gint64 *value)
{
    if (g_ascii_strncasecmp(text, "0x", 2) == 0)
        return g_ascii_string_to_signed(text + 2, 16, least, most, value, NULL);
    return g_ascii_string_to_signed(text, 10, least, most, value, NULL);
}

gint64 node_integer(Node *node, gint64 fallback, gint64 least, gint64 most)
{
    note_range(node, AS_INTEGER, (double)least, (double)most);
    const char *text = text_of(node, NULL);
    gint64 value;
    if (text && parse_integer(text, least, most, &value))
        return value;
    if (text)
        node_mistake(node,
                     "'%s' is '%s'; give a whole number from %" G_GINT64_FORMAT
                     " to %" G_GINT64_FORMAT,
                     node->key, text, least, most);
    return fallback;
}

gboolean parse_flag(const char *text, gboolean *flag)
{
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on"};
    for (guint i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        if (same_name(text, WORDS[i])) {
            *flag = i & 1;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean node_flag(Node *node, gboolean fallback)
{
    note(node, AS_FLAG);
    const char *text = text_of(node, NULL);
    if (text && !parse_flag(text, &fallback))
        node_mistake(node, "'%s' is '%s'; give true or false", node->key, text);
    return fallback;
}

int node_fixed(Node *node, int fallback, double least, double most)
{
    note_range(node, AS_NUMBER, least, most);
    const char *text = text_of(node, NULL);
    if (!text)
        return fallback;
    char *end;
    double value = g_ascii_strtod(text, &end);
    if (end != text && !*end && value >= least && value <= most)
        return (int)lround(value * ONE_PIXEL);
    node_mistake(node,
                 "'%s' is '%s'; give a number from %g to %g, with a point before any fraction",
                 node->key, text, least, most);
    return fallback;
}

int node_choice(Node *node, int fallback, const char *const *choices)
{
    note(node, AS_CHOICE);
    const char *text = text_of(node, NULL);
    if (!text)
        return fallback;
    g_autofree char *words = g_strjoinv("|", (char **)choices);
    node->reading.choices = intern(words);
    for (int i = 0; choices[i]; i++)
        if (same_name(text, choices[i]))
            return i;
    g_autofree char *advice = suggest(text, choices);
    node_mistake(node, "'%s' cannot be '%s'; %s", node->key, text, advice);
    return fallback;
}

static gboolean is_pair(Node *node)
{
    note(node, AS_PAIR);
    if (node && (node->type != NODE_LIST || node_length(node) != 2))
        node_mistake(node, "'%s' takes two numbers; write them as [across, down]", node->key);
    return node_length(node) == 2;
}

void node_pair(Node *node, int pair[2], int least, int most)
{
    for (guint i = 0; i < 2 && is_pair(node); i++)
        pair[i] = (int)node_integer(node_at(node, i), pair[i], least, most);
}

void node_velocity(Node *node, int velocity[2])
{
    for (guint i = 0; i < 2; i++)
        velocity[i] = is_pair(node) ? node_fixed(node_at(node, i), 0, -8, 8) : 0;
}
