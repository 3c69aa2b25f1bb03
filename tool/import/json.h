/* JSON files, with errors that give the file and line.
 *
 * As in xml.h, reading a member always gives a usable value, and the file keeps the first fault for
 * json_check. A member that is null counts as absent.
 */
#pragma once

#include "tool/model/image.h"
#include "tool/support/report.h"

#include <jansson.h>

typedef struct {
    const char *path;
    json_t *root;      /* an object, or a list, which has no members */
    GHashTable *lines; /* on which each object starts */
    GError *fault;
} Json;

Json *json_read(const char *path, GError **error);
gboolean json_write(const Json *json, const char *path, GError **error);
Json *json_share(Json *json);
void json_release(Json *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Json, json_release)

/* Whether a path ends as those of Tiled's and LDtk's JSON files do. */
gboolean is_json_path(const char *path);

Place json_place(const Json *json, const json_t *object);

/* Keeps a fault: the member is not `wanted`, such as "a list". */
void member_reject(Json *json, const json_t *object, const char *key, const char *wanted);

/* As a fallback: the member must be there. */
#define MEMBER_REQUIRED G_MININT

json_t *member(const json_t *object, const char *key);                  /* or NULL */
json_t *member_list(Json *json, const json_t *object, const char *key); /* or NULL */
const char *member_text(Json *json, const json_t *object, const char *key, const char *fallback);
int member_integer(Json *json, const json_t *object, const char *key, int least, int most,
                   int fallback);
double member_number(Json *json, const json_t *object, const char *key, double least, double most,
                     double fallback);
/* A list of so many numbers, none beyond MAX_COORDINATE. If it is absent they keep their values. */
void member_numbers(Json *json, const json_t *object, const char *key, double *numbers,
                    guint count);
Colour member_colour(Json *json, const json_t *object, const char *key,
                     Colour fallback); /* #RRGGBB */

#define FOR_EACH_ITEM(item, list)                                                           \
    for (json_t *item##_list = (list), *(item) = NULL; item##_list; item##_list = NULL)     \
        for (size_t item##_index = 0; ((item) = json_array_get(item##_list, item##_index)); \
             item##_index++)

/* A string, number, true or false as text; NULL for anything else. */
char *json_as_text(const json_t *value);

/* Adds a value to a table of texts. What is inside it is "name.member" or "name.0". */
void json_flatten(Json *json, json_t *value, const char *name, GHashTable *texts);

gboolean json_check(const Json *json, GError **error);
