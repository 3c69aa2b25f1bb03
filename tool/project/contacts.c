/* Who touches whom: the rules, and which kind of each pair does the seeking (engine/contact.c). */
#include "engine/flags.h"
#include "tool/project/loader.h"

enum { GROUP_BITS = 7, MOST_RULES = 255 };

typedef struct {
    Loader *loader;
    guint kinds, rules;
    guint8 *touches; /* by two kinds, either way round */
} Contacts;

static gboolean is_in_group(Node *kind, const char *name, GPtrArray *all_groups)
{
    Node *groups = node_get(kind, "groups");
    gboolean found = FALSE;
    for (guint i = 0; i < node_length(groups); i++) {
        const char *group = node_text(node_at(groups, i), "");
        found |= same_name(group, name);
        if (!g_ptr_array_find_with_equal_func(all_groups, group, g_str_equal, NULL))
            g_ptr_array_add(all_groups, (gpointer)group);
    }
    return found;
}

GArray *kinds_named(Loader *loader, const char *name, Place place)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    int named = name_find(loader, "KIND_", name);
    for (guint index = 0; index < (guint)get_number(loader->settings, "FIRST_SPRITE_KIND");
         index++) {
        g_ptr_array_add(names, ((Kind *)loader->game->kinds->pdata[index])->name);
        if (is_in_group(loader->kind_nodes->pdata[index], name, names) || named == (int)index)
            g_array_append_val(found, index);
    }
    if (!found->len) {
        g_ptr_array_add(names, NULL);
        g_autofree char *advice = suggest(name, (const char **)names->pdata);
        mistake(loader->yaml, place, "there is no kind of actor or group '%s'; %s", name, advice);
    }
    return found;
}

/* Gives its number, for the caller to set its action. */
static guint add_rule(Contacts *contacts, Node *node, guint kind, guint other, gboolean repeats)
{
    guint rule = contacts->rules++;
    if (rule == MOST_RULES)
        node_mistake(node, "this makes over %d pairs of kinds that touch; narrow a group",
                     MOST_RULES);
    set_entry(contacts->loader->settings, "rule_other", rule, other);
    set_entry(contacts->loader->settings, "rule_repeats", rule, repeats);
    if (repeats) {
        set_entry(contacts->loader->settings, "kind_repeats", kind, TRUE);
        set_entry(contacts->loader->settings, "kind_repeats", other, TRUE);
    }
    contacts->touches[kind * contacts->kinds + other] = TRUE;
    contacts->touches[other * contacts->kinds + kind] = TRUE;
    return rule;
}

static gboolean separates(Loader *loader, guint kind)
{
    return !((Kind *)loader->game->kinds->pdata[kind])->is_sprite &&
           node_flag(node_get(loader->kind_nodes->pdata[kind], "separate"), FALSE);
}

/* `solid: true` blocks the kinds that walk, and `solid: [...]` those that it names. */
static void add_pushes(Contacts *contacts, guint kind, Node *node)
{
    Loader *loader = contacts->loader;
    Node *solid = node_get(node, "solid");
    gboolean is_flag = solid && solid->type == NODE_TEXT;
    g_autoptr(GArray) blocked = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; solid && !is_flag && i < node_length(solid); i++) {
        g_autoptr(GArray) named =
            kinds_named(loader, node_text(node_at(solid, i), ""), solid->place);
        g_array_append_vals(blocked, named->data, named->len);
    }
    for (guint other = 0; other < contacts->kinds; other++) {
        if (is_flag && node_flag(solid, FALSE) &&
            get_entry(loader->settings, "kind_walk_speed", other))
            g_array_append_val(blocked, other);
        if (separates(loader, kind) && separates(loader, other))
            set_entry_text(loader->settings, "rule_action",
                           add_rule(contacts, node, kind, other, TRUE), "cw_give_way");
    }
    for (guint i = 0; i < blocked->len; i++)
        set_entry_text(loader->settings, "rule_action",
                       add_rule(contacts, node, kind, g_array_index(blocked, guint, i), TRUE),
                       "cw_block");
}

static void add_rules(Contacts *contacts, guint kind, Node *entries, gboolean repeats)
{
    Loader *loader = contacts->loader;
    for (guint i = 0; i < node_entries(entries); i++) {
        Node *entry = node_at(entries, i);
        g_autoptr(GArray) others = kinds_named(loader, entry->key, entry->place);
        for (guint j = 0; j < others->len; j++)
            read_callback(
                loader, entry, TOUCH_PARAMETERS, "rule_action",
                add_rule(contacts, entry, kind, g_array_index(others, guint, j), repeats));
    }
}

/* Higher for a kind that is likely to be rare, and then for one with more partners. */
static guint fitness_to_seek(const Contacts *contacts, guint kind)
{
    const Settings *settings = contacts->loader->settings;
    guint partners = 0;
    for (guint other = 0; other < contacts->kinds; other++)
        partners += contacts->touches[kind * contacts->kinds + other];
    guint rarity =
        get_entry(settings, "kind_single", kind) || get_entry(settings, "kind_walk_speed", kind)
            ? 2
            : get_entry(settings, "kind_vanishes", kind) ||
                  get_entry(settings, "kind_lifetime", kind);
    return rarity << 8 | partners;
}

static void or_entry(Settings *settings, const char *table, guint index, guint bits)
{
    set_entry(settings, table, index, get_entry(settings, table, index) | bits);
}

static void choose_seekers(const Contacts *contacts)
{
    Settings *settings = contacts->loader->settings;
    guint kinds = contacts->kinds, seekers = 0;
    for (guint kind = 0; kind < kinds; kind++) {
        guint bit = 1 << seekers % GROUP_BITS, own = fitness_to_seek(contacts, kind);
        for (guint other = 0; other < kinds; other++) {
            if (!contacts->touches[kind * kinds + other])
                continue;
            guint theirs = fitness_to_seek(contacts, other);
            if (own < theirs || (own == theirs && kind > other))
                continue;
            set_entry(settings, "kind_seeks", kind, bit);
            or_entry(settings, "kind_seeks_others", kind, other != kind);
            or_entry(settings, "kind_groups", other, bit);
            or_entry(settings, "seeks", kind * ((kinds + 7) / 8) + other / 8, 1 << other % 8);
        }
        seekers += get_entry(settings, "kind_seeks", kind) != 0;
    }
    if (seekers > GROUP_BITS)
        use_feature(settings, "SHARED_GROUPS");
}

void load_contacts(Loader *loader)
{
    guint kinds = loader->game->kinds->len;
    g_autofree guint8 *touches = g_malloc0_n(kinds, kinds);
    Contacts contacts = {loader, kinds, 0, touches};
    for (guint kind = 0; kind < kinds; kind++) {
        Node *node = loader->kind_nodes->pdata[kind];
        if (!((Kind *)loader->game->kinds->pdata[kind])->is_sprite) {
            node_get(node, "groups");
            set_entry(loader->settings, "kind_groups", kind, CW_EVERY_ACTOR);
            add_rules(&contacts, kind, node_get(node, "on_touch"), FALSE);
            add_rules(&contacts, kind, node_get(node, "while_touching"), TRUE);
            add_pushes(&contacts, kind, node);
        }
        set_entry(loader->settings, "kind_rules", kind + 1, contacts.rules);
    }
    set_number(loader->settings, "RULES", (int)MAX(contacts.rules, 1));
    choose_seekers(&contacts);
}
