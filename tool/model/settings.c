#include "tool/model/settings.h"

static const Table TABLES[] = {
#define CW_TABLE(type, name, length, feature) {#type, #name, #length, #feature, NULL},
#include "engine/tables.def"
};

static const struct {
    const char *name, *words, *needs;
} SWITCHES[] = {
#define CW_SWITCH(name, words, needs) {#name, words, needs},
#include "engine/switches.def"
};

static int compare_names(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return strcmp(a, b);
}

static void set_switch(Settings *settings, const char *feature, gboolean on)
{
    g_autofree char *name = g_strconcat("USES_", feature, NULL);
    set_number(settings, name, on);
}

Settings *settings_new(void)
{
    Settings *settings = g_new(Settings, 1);
    settings->tables = g_array_new(FALSE, FALSE, sizeof(Table));
    settings->numbers = g_tree_new_full(compare_names, NULL, g_free, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        Table table = TABLES[i];
        table.values = g_ptr_array_new_with_free_func(g_free);
        g_array_append_val(settings->tables, table);
    }
    for (guint i = 0; i < G_N_ELEMENTS(SWITCHES); i++)
        set_switch(settings, SWITCHES[i].name, FALSE);
    return settings;
}

void settings_free(Settings *settings)
{
    for (guint i = 0; i < settings->tables->len; i++)
        g_ptr_array_unref(g_array_index(settings->tables, Table, i).values);
    g_array_unref(settings->tables);
    g_tree_unref(settings->numbers);
    g_free(settings);
}

static Table *table_named(const Settings *settings, const char *name)
{
    for (guint i = 0; i < settings->tables->len; i++)
        if (g_str_equal(TABLES[i].name, name))
            return &g_array_index(settings->tables, Table, i);
    g_error("there is no table %s", name);
}

void set_entry_text(Settings *settings, const char *name, guint index, const char *text)
{
    Table *table = table_named(settings, name);
    if (index >= table->values->len)
        g_ptr_array_set_size(table->values, (int)index + 1);
    g_free(table->values->pdata[index]);
    table->values->pdata[index] = g_strdup(text);
    if (text && !g_str_equal(table->feature, "NONE"))
        use_feature(settings, table->feature);
}

void set_entry(Settings *settings, const char *table, guint index, gint64 value)
{
    g_autofree char *text = value ? g_strdup_printf("%" G_GINT64_FORMAT, value) : NULL;
    set_entry_text(settings, table, index, text);
}

gint64 get_entry(const Settings *settings, const char *name, guint index)
{
    const GPtrArray *values = table_named(settings, name)->values;
    const char *text = index < values->len ? values->pdata[index] : NULL;
    return text ? g_ascii_strtoll(text, NULL, 10) : 0;
}

void set_number(Settings *settings, const char *name, int value)
{
    g_tree_replace(settings->numbers, g_strdup(name), GINT_TO_POINTER(value));
}

int get_number(const Settings *settings, const char *name)
{
    gpointer value;
    if (!g_tree_lookup_extended(settings->numbers, name, NULL, &value))
        g_error("there is no number %s", name);
    return GPOINTER_TO_INT(value);
}

gboolean uses_feature(const Settings *settings, const char *feature)
{
    g_autofree char *name = g_strconcat("USES_", feature, NULL);
    return get_number(settings, name);
}

void use_feature(Settings *settings, const char *feature)
{
    if (uses_feature(settings, feature))
        return;
    set_switch(settings, feature, TRUE);
    for (guint i = 0; i < G_N_ELEMENTS(SWITCHES); i++) {
        if (!g_str_equal(SWITCHES[i].name, feature))
            continue;
        g_auto(GStrv) needs = g_strsplit(SWITCHES[i].needs, " ", -1);
        for (char **need = needs; *need; need++)
            use_feature(settings, *need);
    }
}

void use_features_named(Settings *settings, GHashTable *words)
{
    for (guint i = 0; i < G_N_ELEMENTS(SWITCHES); i++) {
        g_auto(GStrv) triggers = g_strsplit(SWITCHES[i].words, " ", -1);
        for (char **word = triggers; *word; word++)
            if (g_hash_table_contains(words, *word))
                use_feature(settings, SWITCHES[i].name);
    }
}
