#include "tool/import/json.h"

#include "tool/import/limits.h"
#include "tool/support/files.h"

#include <math.h>

/* Jansson keeps no line numbers, and takes up to a hundred bytes of memory for one of text. So the
 * text is skimmed first, for its size in values and for the line of each opening brace. */
static gboolean skim(const char *text, const char *path, GArray *lines, GError **error)
{
    int line = 1, depth = 0, values = 0, containers = 0;
    gboolean quoted = FALSE;
    for (const char *next = text; *next; next++) {
        line += *next == '\n';
        quoted ^= *next == '"';
        if (quoted) {
            next += *next == '\\' && next[1];
            continue;
        }
        gboolean opens = *next == '{' || *next == '[';
        depth += opens - (*next == '}' || *next == ']');
        containers += opens;
        values += opens || *next == ',';
        if (*next == '{')
            g_array_append_val(lines, line);
        if (depth > MAX_DEPTH)
            return fail(error, place_at(path, line),
                        "this is nested more than %d deep; simplify it", MAX_DEPTH);
        if (values > MAX_JSON_VALUES || containers > MAX_JSON_CONTAINERS)
            return fail(error, place_at(path, line),
                        "this holds more than %d values, or %d lists and objects; "
                        "compress its layers, or save its levels separately",
                        MAX_JSON_VALUES, MAX_JSON_CONTAINERS);
    }
    return TRUE;
}

/* Members keep the order in which they were written, so this meets the braces in order. */
static void note_lines(Json *json, json_t *value, const int **line)
{
    const char *key;
    json_t *inner;
    if (json_is_object(value))
        g_hash_table_insert(json->lines, value, GINT_TO_POINTER(*(*line)++));
    json_object_foreach (value, key, inner)
        note_lines(json, inner, line);
    FOR_EACH_ITEM (item, value)
        note_lines(json, item, line);
}

Json *json_read(const char *path, GError **error)
{
    g_autofree char *text = read_text(path, error);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(int));
    if (!text || !skim(text, path, lines, error))
        return NULL;
    json_error_t cause;
    g_autoptr(Json) json = g_rc_box_new(Json);
    *json = (Json){intern(path), json_loads(text, JSON_REJECT_DUPLICATES, &cause),
                   g_hash_table_new(NULL, NULL), NULL};
    if (!json->root) {
        g_autofree char *message = g_utf8_make_valid(cause.text, -1);
        return fail_null(error, place_at(path, cause.line),
                         "this JSON is cut off or damaged (%s); save it again", message);
    }
    const int *line = (const int *)lines->data;
    note_lines(json, json->root, &line);
    return g_steal_pointer(&json);
}

gboolean json_write(const Json *json, const char *path, GError **error)
{
    enum { INDENTED_UP_TO = 1 << 20 };
    size_t flags = JSON_REAL_PRECISION(15);
    flags |=
        json_dumpb(json->root, NULL, 0, flags) < INDENTED_UP_TO ? JSON_INDENT(1) : JSON_COMPACT;
    g_autofree char *text = json_dumps(json->root, flags);
    return write_text(path, text, error);
}

static void json_clear(gpointer data)
{
    Json *json = data;
    json_decref(json->root);
    g_hash_table_unref(json->lines);
    g_clear_error(&json->fault);
}

Json *json_share(Json *json)
{
    return g_rc_box_acquire(json);
}

void json_release(Json *json)
{
    g_rc_box_release_full(json, json_clear);
}

gboolean is_json_path(const char *path)
{
    return has_suffix_among(
        path, (const char *[]){".json", ".tmj", ".tsj", ".tj", ".world", ".ldtk", ".ldtkl", NULL});
}

Place json_place(const Json *json, const json_t *object)
{
    return (Place){json->path, GPOINTER_TO_INT(g_hash_table_lookup(json->lines, object))};
}

void member_reject(Json *json, const json_t *object, const char *key, const char *wanted)
{
    if (!json->fault)
        set_error(&json->fault, json_place(json, object), "\"%s\" is %s here; make it %s", key,
                  member(object, key) ? "wrong" : "missing", wanted);
}

json_t *member(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

json_t *member_list(Json *json, const json_t *object, const char *key)
{
    json_t *list = member(object, key);
    if (list && !json_is_array(list))
        member_reject(json, object, key, "a list");
    return json_is_array(list) ? list : NULL;
}

const char *member_text(Json *json, const json_t *object, const char *key, const char *fallback)
{
    const json_t *text = member(object, key);
    if (text && !json_is_string(text))
        member_reject(json, object, key, "a string");
    return json_is_string(text) ? json_string_value(text) : fallback;
}

double member_number(Json *json, const json_t *object, const char *key, double least, double most,
                     double fallback)
{
    const json_t *number = member(object, key);
    double value = json_number_value(number);
    if (!number && fallback != MEMBER_REQUIRED)
        return fallback;
    if (json_is_number(number) && value >= least && value <= most)
        return value;
    g_autofree char *wanted = g_strdup_printf("a number from %.0f to %.0f", least, most);
    member_reject(json, object, key, wanted);
    return fallback == MEMBER_REQUIRED ? least : fallback;
}

int member_integer(Json *json, const json_t *object, const char *key, int least, int most,
                   int fallback)
{
    double value = member_number(json, object, key, least, most, fallback);
    if (value != floor(value))
        member_reject(json, object, key, "a whole number");
    return (int)value;
}

void member_numbers(Json *json, const json_t *object, const char *key, double *numbers, guint count)
{
    const json_t *list = member_list(json, object, key);
    for (guint i = 0; list && i < count; i++) {
        const json_t *number = json_array_get(list, i);
        if (json_is_number(number) && fabs(json_number_value(number)) <= MAX_COORDINATE)
            numbers[i] = json_number_value(number);
        else
            member_reject(json, object, key, "a list of coordinates");
    }
}

Colour member_colour(Json *json, const json_t *object, const char *key, Colour fallback)
{
    const char *text = member_text(json, object, key, NULL);
    guint64 value;
    if (text && *text == '#' && g_ascii_string_to_unsigned(text + 1, 16, 0, 0xFFFFFF, &value, NULL))
        return 0xFF000000 | (Colour)value;
    if (text)
        member_reject(json, object, key, "a colour such as #2060c0");
    return fallback;
}

char *json_as_text(const json_t *value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (json_is_number(value))
        return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", json_number_value(value)));
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "true" : "false");
    return g_strdup(json_string_value(value));
}

void json_flatten(Json *json, json_t *value, const char *name, GHashTable *texts)
{
    if (strlen(name) > MAX_PROPERTY_NAME) {
        member_reject(json, value, "a property's name", "shorter");
        return;
    }
    char *text = json_as_text(value);
    if (text)
        g_hash_table_insert(texts, g_utf8_strdown(name, -1), text);
    const char *key;
    json_t *inner;
    json_object_foreach (value, key, inner) {
        g_autofree char *path = g_strconcat(name, ".", key, NULL);
        json_flatten(json, inner, path, texts);
    }
    FOR_EACH_ITEM (item, value) {
        g_autofree char *path = g_strdup_printf("%s.%zu", name, item_index);
        /* Tiled gives each item's type beside it. */
        json_flatten(json,
                     member(item, "type") && member(item, "value") ? member(item, "value") : item,
                     path, texts);
    }
}

gboolean json_check(const Json *json, GError **error)
{
    if (json->fault)
        g_propagate_error(error, g_error_copy(json->fault));
    return !json->fault;
}
