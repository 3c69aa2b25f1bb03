/* A Tiled project with a class for each kind, trigger and class of tile. Tiled 1.9 and later read
 * the classes from the project, and 1.8 from a file of object types. */
#include <libxml/tree.h>

#include "tool/editor/editor.h"
#include "tool/support/files.h"
#include "tool/trace/state.h"

#define ACTOR_COLOUR "#e5484d"
#define ZONE_COLOUR "#ffb224"
#define PLACE_COLOUR "#30a46c"
#define CELL_COLOUR "#5b8def"
#define OBJECT_TYPES "object-types.xml"

typedef struct {
    const Game *game;
    json_t *lists, *classes; /* of property types */
} Project;

/* Gives the name of a list of the names with this prefix: "KIND_" is "Cartwright kind". */
static const char *list_of(Project *project, const char *prefix)
{
    g_autofree char *word = g_ascii_strdown(prefix, (gssize)strlen(prefix) - 1);
    g_autofree char *name = g_strconcat("Cartwright ", word, NULL);
    json_t *values = names_of(project->game, prefix);
    if (g_str_equal(prefix, "KIND_")) {
        g_autoptr(json_t) sprites = names_of(project->game, "SPRITE_");
        json_array_extend(values, sprites);
    }
    json_object_set_new(project->lists, name,
                        json_pack("{ss ss ss so sb}", "name", name, "type", "enum", "storageType",
                                  "string", "values", values, "valuesAsFlags", FALSE));
    return intern(name);
}

/* Gives its members. An object that is a tile takes the tile's class, so all suit tiles. */
static json_t *add_class(Project *project, const char *name, const char *colour, gboolean is_object)
{
    json_t *members = json_array();
    json_t *uses = is_object ? json_pack("[ss]", "object", "tile") : json_pack("[s]", "tile");
    json_array_append_new(project->classes,
                          json_pack("{ss ss ss so so}", "name", name, "type", "class", "color",
                                    colour, "useAs", uses, "members", members));
    return members;
}

static void add_choice(Project *project, json_t *members, const char *name, const char *prefix,
                       const char *value)
{
    json_array_append_new(members,
                          json_pack("{ss ss ss ss}", "name", name, "type", "string", "propertyType",
                                    list_of(project, prefix), "value", value ? value : ""));
}

static void add_member(Project *project, json_t *members, const Variable *variable, guint owner)
{
    const Type *type = variable->type;
    gint64 start = variable_start(variable, owner);
    gboolean is_flag = g_str_equal(type->name, "bool");
    if (type->prefix) {
        const char *name = game_name_of(project->game, type->prefix, start);
        if (!name && g_str_equal(type->prefix, "PLACE_"))
            name = game_name_of(project->game, "MAP_", start);
        add_choice(project, members, variable->name, type->prefix, name);
    } else if (!g_str_equal(type->name, "actor")) {
        json_array_append_new(members,
                              json_pack("{ss ss so}", "name", variable->name, "type",
                                        is_flag ? "bool" : "int", "value",
                                        is_flag ? json_boolean(start) : json_integer(start)));
    }
}

static void add_triggers(Project *project, Node *triggers)
{
    const GPtrArray *properties = project->game->properties;
    for (guint i = 0; triggers && i < triggers->items->len; i++) {
        Node *trigger = triggers->items->pdata[i];
        json_t *members = add_class(project, trigger->key, ZONE_COLOUR, TRUE);
        for (guint j = 0; j < properties->len; j++) {
            const Variable *property = properties->pdata[j];
            if (node_peek(node_peek(trigger, "properties"), property->name))
                add_member(project, members, property, i);
        }
    }
}

static void add_classes(Project *project, const Yaml *yaml)
{
    for (guint i = 0; i < project->game->kinds->len; i++) {
        const Kind *kind = project->game->kinds->pdata[i];
        gboolean is_start = same_name(kind->name, "player");
        json_t *members =
            add_class(project, kind->name, is_start ? PLACE_COLOUR : ACTOR_COLOUR, TRUE);
        for (guint j = 0; !is_start && j < kind->fields->len; j++)
            add_member(project, members, kind->fields->pdata[j], i);
    }
    add_triggers(project, node_peek(yaml->root, "triggers"));
    add_class(project, "place", PLACE_COLOUR, TRUE);
    add_choice(project, add_class(project, "warp", ZONE_COLOUR, TRUE), "to", "PLACE_", NULL);
    add_class(project, "solid", CELL_COLOUR, TRUE);

    g_autoptr(json_t) cells = names_of(project->game, "CELL_");
    g_autoptr(json_t) built_in = json_pack("[ssss]", "oneway", "slope", "ladder", "hazard");
    json_array_extend(cells, built_in);
    if (node_peek(yaml->root, "maze")) {
        json_array_append_new(cells, json_string("stairs_up"));
        json_array_append_new(cells, json_string("stairs_down"));
    }
    for (gsize i = 0; i < json_array_size(cells); i++) {
        const char *name = json_string_value(json_array_get(cells, i));
        gboolean is_new = !same_name(name, "plain");
        for (gsize j = 0; j < json_array_size(project->classes); j++)
            is_new &= !same_name(name, json_string_value(json_object_get(
                                           json_array_get(project->classes, j), "name")));
        if (is_new)
            add_class(project, name, CELL_COLOUR, FALSE);
    }
}

static void copy_attribute(xmlNode *element, const char *attribute, const json_t *from,
                           const char *key)
{
    const json_t *value = json_object_get(from, key);
    g_autofree char *text = json_is_string(value) ? g_strdup(json_string_value(value))
                                                  : json_dumps(value, JSON_ENCODE_ANY);
    if (text)
        xmlNewProp(element, BAD_CAST attribute, BAD_CAST text);
}

static gboolean write_object_types(const Project *project, GError **error)
{
    xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");
    xmlNode *root = xmlNewNode(NULL, BAD_CAST "objecttypes");
    xmlDocSetRootElement(document, root);
    for (gsize i = 0; i < json_array_size(project->classes); i++) {
        const json_t *class = json_array_get(project->classes, i);
        const json_t *members = json_object_get(class, "members");
        xmlNode *type = xmlNewChild(root, NULL, BAD_CAST "objecttype", NULL);
        copy_attribute(type, "name", class, "name");
        copy_attribute(type, "color", class, "color");
        for (gsize j = 0; j < json_array_size(members); j++) {
            const json_t *member = json_array_get(members, j);
            xmlNode *property = xmlNewChild(type, NULL, BAD_CAST "property", NULL);
            copy_attribute(property, "name", member, "name");
            copy_attribute(property, "type", member, "type");
            copy_attribute(property, "propertytype", member, "propertyType");
            copy_attribute(property, "default", member, "value");
        }
    }
    xmlChar *text;
    int size;
    xmlDocDumpFormatMemoryEnc(document, &text, &size, "UTF-8", TRUE);
    g_autofree char *path = g_build_filename(project->game->folder, "build", OBJECT_TYPES, NULL);
    gboolean written = write_bytes(path, text, size, error);
    xmlFree(text);
    xmlFreeDoc(document);
    return written;
}

gboolean write_tiled_project(const Game *game, const Yaml *yaml, GError **error)
{
    g_autoptr(json_t) lists = json_object(), classes = json_array();
    Project project = {game, lists, classes};
    add_classes(&project, yaml);
    if (!write_object_types(&project, error))
        return FALSE;

    json_t *types = json_array();
    for (void *at = json_object_iter(lists); at; at = json_object_iter_next(lists, at))
        json_array_append(types, json_object_iter_value(at));
    json_array_extend(types, classes);
    for (gsize i = 0; i < json_array_size(types); i++)
        json_object_set_new(json_array_get(types, i), "id", json_integer((json_int_t)i + 1));
    g_autofree char *name = g_strconcat(game->name, ".tiled-project", NULL);
    return write_json(game, name,
                      json_pack("{s[s] ss so}", "folders", "../maps", "objectTypesFile",
                                OBJECT_TYPES, "propertyTypes", types),
                      error);
}
