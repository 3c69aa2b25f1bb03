#include "tool/import/roles.h"

static gboolean is_named(const Layer *layer, const char *const *names)
{
    for (; names && *names; names++)
        if (names_match(layer->name, *names))
            return TRUE;
    return FALSE;
}

static const LayerRole *role_given(const Layer *layer, const GArray *roles)
{
    for (guint i = roles ? roles->len : 0; i--;)
        if (names_match(layer->name, g_array_index(roles, LayerRole, i).layer))
            return &g_array_index(roles, LayerRole, i);
    return NULL;
}

/* Naming a layer shows it even if it is hidden. Naming a group shows what is visible in it. A
 * group's roles are settled before those of its members, which inherit them. */
static void assign(Layer *layer, const ImportOptions *options)
{
    const Layer *group = layer->group;
    const LayerRole *own = role_given(layer, options->roles);
    gboolean inherited = group ? group->is_shown : !options->layers;
    layer->given = own ? own : group ? group->given : NULL;
    layer->is_shown = own || is_named(layer, options->layers) || (inherited && !layer->hidden);
    layer->is_ignored = layer->given && !layer->given->roles;

    gboolean is_collision = layer->kind != LAYER_IMAGE && names_match(layer->name, "collision");
    if (own || (layer->given && (!is_collision || layer->is_ignored)))
        layer->roles = layer->given->roles | (layer->given->roles & ROLE_FRONT ? ROLE_DRAWN : 0);
    else if (layer->is_walls) /* with no other layer to show them, they show themselves */
        layer->roles = ROLE_COLLISION | ROLE_DRAWN;
    else
        layer->roles = is_collision ? ROLE_COLLISION : ROLE_DRAWN;
    if (!layer->is_shown || layer->kind == LAYER_OBJECTS)
        layer->roles &= ROLE_COLLISION;
    if (layer->kind == LAYER_GROUP)
        layer->roles = 0;
}

static gboolean check_layer_name(const Document *document, const char *name, GError **error)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    gboolean holds_objects = FALSE;
    for (guint i = 0; i < document->layers->len; i++) {
        const Layer *layer = document->layers->pdata[i];
        if (layer->kind == LAYER_OBJECTS)
            holds_objects |= names_match(layer->name, name);
        else if (names_match(layer->name, name))
            return TRUE;
        else
            g_ptr_array_add(choices, (gpointer)layer->name);
    }
    g_ptr_array_add(choices, NULL);
    g_autofree char *advice = suggest(name, (const char *const *)choices->pdata);
    if (holds_objects)
        return fail(error, document->place,
                    "the layer '%s' holds objects, which are read but never drawn; %s", name,
                    advice);
    return fail(error, document->place, "there is no layer '%s'; %s", name, advice);
}

gboolean assign_roles(Document *document, GError **error)
{
    const ImportOptions *options = document->options;
    for (const char *const *name = options->layers; name && *name && !options->layers_may_lack;
         name++)
        if (!check_layer_name(document, *name, error))
            return FALSE;
    for (guint i = 0; i < document->layers->len; i++) {
        Layer *layer = document->layers->pdata[i];
        assign(layer, options);
        if (layer->roles & ROLE_DRAWN && layer->parallax)
            warn(layer->place, "the layer '%s' will scroll with the rest; turn its parallax off",
                 layer->name);
    }
    return TRUE;
}

GPtrArray *layers_with_role(const Document *document, guint role)
{
    GPtrArray *layers = g_ptr_array_new();
    for (guint front = 0; front <= ROLE_FRONT; front += ROLE_FRONT) {
        for (guint i = 0; i < document->layers->len; i++) {
            Layer *layer = document->layers->pdata[i];
            if (layer->roles & role && (layer->roles & ROLE_FRONT) == front)
                g_ptr_array_add(layers, layer);
        }
    }
    return layers;
}
