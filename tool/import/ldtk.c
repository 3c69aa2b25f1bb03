/* Projects, levels and entities, as docs/JSON_DOC.md in LDtk's source describes them. */
#include "tool/import/ldtk.h"

#include "tool/import/limits.h"
#include "tool/import/scale.h"
#include "tool/support/files.h"

static int coordinate(Json *json, const json_t *object, const char *key)
{
    return member_integer(json, object, key, -MAX_COORDINATE, MAX_COORDINATE, 0);
}

static gboolean same_number(const json_t *a, const json_t *b)
{
    return json_is_number(a) && json_is_number(b) && json_number_value(a) == json_number_value(b);
}

/* Projects */

/* `prefix` keeps apart the levels of several worlds, which are named alike at first. */
static void list_levels(Json *project, const json_t *world, const char *prefix, GPtrArray *sources)
{
    /* The other layouts put the levels in order, and not side by side. */
    const char *layout = member_text(project, world, "worldLayout", "");
    gboolean has_places = g_str_equal(layout, "Free") || g_str_equal(layout, "GridVania");
    if (!has_places &&
        !g_strv_contains((const char *[]){"", "LinearHorizontal", "LinearVertical", NULL}, layout))
        member_reject(project, world, "worldLayout",
                      "Free, GridVania, LinearHorizontal or LinearVertical");
    FOR_EACH_ITEM (level, member_list(project, world, "levels")) {
        if (sources->len == MAX_WORLD_MAPS) {
            member_reject(project, world, "levels", "a shorter list");
            return;
        }
        g_autofree char *plane = g_strdup_printf("%s %s %d", project->path, prefix,
                                                 coordinate(project, level, "worldDepth"));
        MapSource source = {
            .name = g_strconcat(prefix, member_text(project, level, "identifier", "level"), NULL),
            .path = project->path,
            .world = has_places ? intern(plane) : NULL,
            .at = {coordinate(project, level, "worldX"), coordinate(project, level, "worldY")},
            .project = json_share(project),
            .level = level,
        };
        g_ptr_array_add(sources, g_memdup2(&source, sizeof source));
    }
}

gboolean list_ldtk_levels(Json *project, GPtrArray *sources, GError **error)
{
    json_t *worlds = member_list(project, project->root, "worlds");
    list_levels(project, project->root, "", sources);
    FOR_EACH_ITEM (world, worlds) {
        g_autofree char *prefix =
            g_strdup_printf("%.100s_", member_text(project, world, "identifier", ""));
        list_levels(project, world, json_array_size(worlds) > 1 ? prefix : "", sources);
    }
    return json_check(project, error);
}

/* The levels of x.ldtk are kept in the folder x beside it. */
gboolean list_ldtk_level_file(Json *file, GPtrArray *sources, const ImportOptions *options,
                              GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(file->path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    g_autofree char *name = g_path_get_basename(folder);
    g_autofree char *reference = g_strdup_printf("../%s.ldtk", name);
    g_autofree char *path = find_reference(reference, "project", place_at(file->path, 0), error);
    g_autoptr(Json) project = path ? json_read(path, error) : NULL;
    if (!project || !list_ldtk_levels(project, sources, error))
        return FALSE;
    note_file_read(options, path);
    for (guint i = sources->len; i--;) {
        const MapSource *source = sources->pdata[i];
        if (!same_number(member(source->level, "uid"), member(file->root, "uid")))
            g_ptr_array_remove_index(sources, i);
    }
    if (!sources->len)
        return fail(error, place_at(file->path, 0),
                    "this level is not in %s; save the project again", path);
    return TRUE;
}

json_t *ldtk_definition(const LdtkReader *reader, const char *sort, const json_t *user,
                        const char *key)
{
    FOR_EACH_ITEM (definition, member(member(reader->project->root, "defs"), sort))
        if (same_number(member(definition, "uid"), member(user, key)))
            return definition;
    return NULL;
}

/* Even in a level's own file, paths start from the project. */
const Image *ldtk_image(LdtkReader *reader, Json *file, const json_t *object, const char *key,
                        GError **error)
{
    Place place =
        file == reader->project ? json_place(file, object) : place_at(reader->project->path, 0);
    g_autofree char *path =
        find_reference(member_text(file, object, key, ""), "image", place, error);
    return path ? document_image(reader->document, path, 0, error) : NULL;
}

/* Entities */

static guint number_of_iid(const char *iid)
{
    return g_str_hash(iid) & G_MAXINT;
}

static void read_fields(LdtkReader *reader, const json_t *owner, GHashTable *properties)
{
    Json *file = reader->file;
    FOR_EACH_ITEM (field, member_list(file, owner, "fieldInstances"))
        json_flatten(file, member(field, "__value"), member_text(file, field, "__identifier", ""),
                     properties);

    /* A reference to an entity has four parts, and becomes that object's id, as it is in Tiled. */
    g_autoptr(GList) names = g_hash_table_get_keys(properties);
    g_autoptr(GPtrArray) references = g_ptr_array_new_with_free_func(g_free);
    for (GList *name = names; name; name = name->next)
        if (g_str_has_suffix(name->data, ".entityiid"))
            g_ptr_array_add(references,
                            g_strndup(name->data, strlen(name->data) - strlen(".entityiid")));
    for (guint i = 0; i < references->len; i++) {
        static const char *const PARTS[] = {".entityiid", ".layeriid", ".leveliid", ".worldiid"};
        for (guint part = 0; part < G_N_ELEMENTS(PARTS); part++) {
            g_autofree char *name = g_strconcat(references->pdata[i], PARTS[part], NULL);
            const char *iid = g_hash_table_lookup(properties, name);
            if (!part && iid)
                g_hash_table_insert(properties, g_strdup(references->pdata[i]),
                                    g_strdup_printf("%u", number_of_iid(iid)));
            g_hash_table_remove(properties, name);
        }
    }
}

static gboolean read_entity(LdtkReader *reader, Layer *layer, const json_t *entity, GError **error)
{
    Json *file = reader->file, *project = reader->project;
    MapObject *object =
        document_add_object(reader->document, layer, json_place(file, entity), error);
    if (!object)
        return FALSE;
    /* Old projects have the size and pivot only in the definition. */
    const json_t *definition = member(entity, "width") && member(entity, "__pivot")
                                   ? NULL
                                   : ldtk_definition(reader, "entities", entity, "defUid");
    double at[2] = {0, 0}, pivot[2] = {member_number(project, definition, "pivotX", 0, 1, 0),
                                       member_number(project, definition, "pivotY", 0, 1, 0)};
    member_numbers(file, entity, "px", at, 2);
    member_numbers(file, entity, "__pivot", pivot, 2);
    object->width = member_integer(file, entity, "width", 0, MAX_COORDINATE,
                                   coordinate(project, definition, "width"));
    object->height = member_integer(file, entity, "height", 0, MAX_COORDINATE,
                                    coordinate(project, definition, "height"));
    object->x = round_coordinate(layer->x + at[0] - pivot[0] * object->width);
    object->y = round_coordinate(layer->y + at[1] - pivot[1] * object->height);
    const char *iid = member_text(file, entity, "iid", NULL);
    object->id = iid ? number_of_iid(iid) : reader->document->objects->len;
    read_fields(reader, entity, object->properties);

    /* An entity has no name of its own, so a field `name` is that too. */
    const char *name = g_hash_table_lookup(object->properties, "name");
    return document_name_object(reader->document, object, name,
                                member_text(file, entity, "__identifier", ""), error);
}

/* Levels */

static gboolean has_entities(Json *file, const json_t *instance)
{
    return g_str_equal(member_text(file, instance, "__type", ""), "Entities");
}

static int common_divisor(int a, int b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* Each layer has a grid of its own. The map's is the coarsest that holds them all, but for those
 * finer than any game's, which are decoration. */
static gboolean read_grid(LdtkReader *reader, const json_t *level, GError **error)
{
    Json *file = reader->file;
    Document *document = reader->document;
    int side = 0;
    FOR_EACH_ITEM (instance, member_list(file, level, "layerInstances")) {
        int own =
            member_integer(file, instance, "__gridSize", 1, MAX_PICTURE_SIDE, MEMBER_REQUIRED);
        if (!has_entities(file, instance) && own >= 8)
            side = common_divisor(own, side);
    }
    if (side < 8)
        side = member_integer(reader->project, reader->project->root, "defaultGridSize", 1,
                              MAX_PICTURE_SIDE, 16);
    int width = member_integer(file, level, "pxWid", 1, MAX_COORDINATE, MEMBER_REQUIRED);
    int height = member_integer(file, level, "pxHei", 1, MAX_COORDINATE, MEMBER_REQUIRED);
    int columns = (width + side - 1) / side, rows = (height + side - 1) / side;
    document->padding[0] = columns * side - width;
    document->padding[1] = rows * side - height;
    document->background =
        member_colour(file, level, "__bgColor",
                      member_colour(reader->project, reader->project->root, "bgColor", 0xFF000000));
    return json_check(file, error) &&
           document_set_grid(document, columns, rows, side, side, json_place(file, level), error);
}

static gboolean read_background(LdtkReader *reader, const json_t *level, GError **error)
{
    Json *file = reader->file;
    const json_t *position = member(level, "__bgPos");
    if (!member(level, "bgRelPath") || !position)
        return TRUE;
    const Image *image = ldtk_image(reader, file, level, "bgRelPath", error);
    Layer *layer = image ? document_add_layer(reader->document, LAYER_IMAGE, "background image",
                                              NULL, json_place(file, position), error)
                         : NULL;
    if (!layer)
        return FALSE;
    double crop[4] = {0, 0, image->width, image->height}, scale[2] = {1, 1}, at[2] = {0, 0};
    member_numbers(file, position, "cropRect", crop, 4);
    member_numbers(file, position, "scale", scale, 2);
    member_numbers(file, position, "topLeftPx", at, 2);
    Rectangle part = {CLAMP((int)crop[0], 0, image->width - 1),
                      CLAMP((int)crop[1], 0, image->height - 1), 0, 0};
    part.width = CLAMP(round_coordinate(crop[2]), 1, image->width - part.x);
    part.height = CLAMP(round_coordinate(crop[3]), 1, image->height - part.y);
    layer->x = at[0];
    layer->y = at[1];
    layer->repeat_x = layer->repeat_y =
        g_str_equal(member_text(file, level, "bgPos", ""), "Repeat");
    layer->image = document_stretch(reader->document, image, part,
                                    MAX(1, round_coordinate(part.width * scale[0])),
                                    MAX(1, round_coordinate(part.height * scale[1])), error);
    return layer->image != NULL;
}

static gboolean read_layer(LdtkReader *reader, json_t *instance, GError **error)
{
    Json *file = reader->file;
    if (!member(instance, "__pxTotalOffsetX"))
        return fail(error, json_place(file, instance),
                    "this layer is from before LDtk 0.5, or damaged; open the project and save it");
    Layer *layer = document_add_layer(
        reader->document, has_entities(file, instance) ? LAYER_OBJECTS : LAYER_TILES,
        member_text(file, instance, "__identifier", ""), NULL, json_place(file, instance), error);
    if (!layer)
        return FALSE;
    const json_t *definition = ldtk_definition(reader, "layers", instance, "layerDefUid");
    layer->hidden = json_is_false(member(instance, "visible"));
    layer->opacity = member_number(file, instance, "__opacity", 0, 1, 1);
    layer->x = coordinate(file, instance, "__pxTotalOffsetX");
    layer->y = coordinate(file, instance, "__pxTotalOffsetY");
    layer->parallax = json_number_value(member(definition, "parallaxFactorX")) != 0 ||
                      json_number_value(member(definition, "parallaxFactorY")) != 0;
    FOR_EACH_ITEM (entity, member_list(file, instance, "entityInstances"))
        if (!read_entity(reader, layer, entity, error))
            return FALSE;
    return layer->kind == LAYER_OBJECTS || read_ldtk_grid(reader, layer, instance, error);
}

gboolean read_ldtk_level(Document *document, Json *project, json_t *level, GError **error)
{
    g_autoptr(Json) own_file = NULL;
    if (!member(level, "layerInstances")) {
        g_autofree char *path = find_reference(member_text(project, level, "externalRelPath", ""),
                                               "level", json_place(project, level), error);
        own_file = path ? json_read(path, error) : NULL;
        if (!own_file)
            return FALSE;
        note_file_read(document->options, path);
        level = own_file->root;
    }
    LdtkReader reader = {document, project, own_file ? own_file : project, 0};
    document->place = json_place(reader.file, level);
    if (!read_grid(&reader, level, error) || !read_background(&reader, level, error))
        return FALSE;
    read_fields(&reader, level, document->properties);
    const json_t *instances = member(level, "layerInstances"); /* the frontmost first */
    for (size_t i = json_array_size(instances); i--;)
        if (!read_layer(&reader, json_array_get(instances, i), error))
            return FALSE;
    return json_check(reader.file, error) && json_check(project, error);
}
