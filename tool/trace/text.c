#include "tool/trace/text.h"

const char *const ACTOR_LISTS[] = {"actors", "sprites", NULL};

/* Jansson prints up to 17 digits, which show any 256th exactly. */
char *state_text(json_t *value)
{
    return json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
}

static size_t first_unequal(const json_t *a, const json_t *b)
{
    size_t i = 0;
    while (json_equal(json_array_get(a, i), json_array_get(b, i)))
        i++;
    return i;
}

/* Narrows two values that differ down to the first parts that do, and adds the way to `path`. */
static void narrow(json_t **a, json_t **b, GString *path)
{
    const char *key;
    json_t *part;
    json_object_foreach (json_is_object(*b) ? *a : NULL, key, part) {
        if (!json_equal(part, json_object_get(*b, key))) {
            g_string_append_printf(path, "%s%s", path->len ? "." : "", key);
            *a = part;
            *b = json_object_get(*b, key);
            narrow(a, b, path);
            return;
        }
    }
    if (json_is_array(*a) && json_is_array(*b)) {
        size_t i = first_unequal(*a, *b);
        g_string_append_printf(path, "[%zu]", i);
        *a = json_array_get(*a, i);
        *b = json_array_get(*b, i);
        narrow(a, b, path);
    }
}

static char *value_difference(json_t *a, const char *a_is_on, json_t *b, const char *b_is_on)
{
    g_autoptr(GString) path = g_string_new(NULL);
    narrow(&a, &b, path);
    g_autofree char *a_text = a ? state_text(a) : g_strdup("absent");
    g_autofree char *b_text = b ? state_text(b) : g_strdup("absent");
    return g_strdup_printf("%s is %s on %s but %s on %s", path->len ? path->str : "the whole",
                           a_text, a_is_on, b_text, b_is_on);
}

/* Past the end of the list, one beyond any slot. */
static json_int_t slot_of(const json_t *actor)
{
    return actor ? json_integer_value(json_object_get(actor, "slot")) : G_MAXINT;
}

static char *actor_difference(json_t *a, const char *a_is_on, json_t *b, const char *b_is_on)
{
    gboolean is_on_a = slot_of(a) <= slot_of(b);
    const json_t *actor = is_on_a ? a : b;
    g_autofree char *what =
        slot_of(a) == slot_of(b)
            ? value_difference(a, a_is_on, b, b_is_on)
            : g_strdup_printf("it is awake on %s but not on %s", is_on_a ? a_is_on : b_is_on,
                              is_on_a ? b_is_on : a_is_on);
    return g_strdup_printf("%s (slot %d): %s", json_string_value(json_object_get(actor, "kind")),
                           (int)slot_of(actor), what);
}

char *state_difference(json_t *a, const char *a_is_on, json_t *b, const char *b_is_on)
{
    if (json_equal(a, b))
        return NULL;
    /* Actors come before the camera, which only follows them, but after the map that holds them. */
    gboolean same_map = json_equal(json_object_get(a, "map"), json_object_get(b, "map"));
    for (const char *const *list = ACTOR_LISTS; same_map && *list; list++) {
        json_t *these = json_object_get(a, *list), *those = json_object_get(b, *list);
        size_t i = first_unequal(these, those);
        if (!json_equal(these, those) && (these || those))
            return actor_difference(json_array_get(these, i), a_is_on, json_array_get(those, i),
                                    b_is_on);
    }
    return value_difference(a, a_is_on, b, b_is_on);
}
