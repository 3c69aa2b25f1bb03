/* A summary as one HTML file. The page's own script draws it, from the JSON. */
#include "tool/profile/summary.h"

#include "tool/support/files.h"

static char *read_part(const char *name, GError **error)
{
    g_autofree char *path = resource_path(name);
    return read_text(path, error);
}

char *summary_page(const json_t *summary, GError **error)
{
    g_autofree char *frame = read_part("pages/profile.html", error);
    g_autofree char *script = frame ? read_part("pages/profile.js", error) : NULL;
    if (!script)
        return NULL;
    /* With no `<` in it, no name can end the element that holds the data. */
    g_autofree char *json = json_dumps(summary, JSON_COMPACT);
    g_autoptr(GString) data = g_string_new(json);
    g_string_replace(data, "<", "\\u003c", 0);
    GString *page = g_string_new(frame);
    g_string_replace(page, "@SCRIPT@", script, 1);
    g_string_replace(page, "@DATA@", data->str, 1);
    return g_string_free(page, FALSE);
}
