/* What the engine is told about a game: the tables of engine/tables.def, the switches of
 * engine/switches.def, and numbers such as CW_SLOTS. Names are given without their prefix, and an
 * unknown one is a fault in the tool. */
#pragma once

#include <glib.h>

typedef struct {
    const char *type, *name, *length, *feature;
    GPtrArray *values; /* of C text, or NULL for 0 */
} Table;

typedef struct {
    GArray *tables; /* of Table */
    GTree *numbers; /* "SLOTS" or "USES_TIMERS" to its value, through GINT_TO_POINTER */
} Settings;

Settings *settings_new(void);
void settings_free(Settings *settings);

void set_entry(Settings *settings, const char *table, guint index, gint64 value);
void set_entry_text(Settings *settings, const char *table, guint index, const char *text);
gint64 get_entry(const Settings *settings, const char *table, guint index);

void set_number(Settings *settings, const char *name, int value);
int get_number(const Settings *settings, const char *name);

/* Turns on a switch, and those that it needs. */
void use_feature(Settings *settings, const char *feature);
gboolean uses_feature(const Settings *settings, const char *feature);

/* Turns on the switches that a set of words from the game's C calls for. */
void use_features_named(Settings *settings, GHashTable *words);
