/* Each kind's sprite, and the animations that the file itself names.
 *
 * A tag is written into game.yaml's tree as the entry of `animations` that it stands for, so
 * figures.c has one form to read.
 */
#include "tool/import/import.h"
#include "tool/project/loader.h"

/* As in `animations`; the longest first, since "down_left" also ends in "left". */
static const char *const WAYS[] = {"down_right", "down_left", "up_right", "up_left", "right",
                                   "left",       "down",      "up",       NULL};

/* A tag that plays a set number of times does so, and then rests. */
static void list_frames(Node *list, const Tag *tag)
{
    enum { PAST_ANY_LIMIT = 256 };
    guint length = tag->last - tag->first + 1;
    guint count = !tag->turns   ? length * MAX(tag->passes, 1)
                  : tag->passes ? (length - 1) * tag->passes + 1
                                : MAX(2 * (length - 1), 1);
    list->type = NODE_LIST;
    for (guint i = 0; i < MIN(count, PAST_ANY_LIMIT); i++) {
        guint step = i % (tag->turns ? MAX(2 * (length - 1), 1) : length);
        step = step < length ? step : 2 * (length - 1) - step;
        g_autofree char *frame =
            g_strdup_printf("%u", tag->backward ? tag->last - step : tag->first + step);
        node_add(list, list->key, frame)->place = list->place;
    }
}

static void set_loop(Node *clip, const Tag *tag)
{
    if (tag->passes && !node_get(clip, "loop"))
        node_add(clip, "loop", "false");
}

/* Puts a tag's frames in place of its name. */
static const Tag *resolve(Node *frames, const Reel *reel, GHashTable *used)
{
    gint64 number;
    if (!frames || frames->type != NODE_TEXT || !*frames->text ||
        parse_integer(frames->text, G_MININT64, G_MAXINT64, &number))
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < reel->tags->len; i++) {
        Tag *tag = &g_array_index(reel->tags, Tag, i);
        if (same_name(tag->name, frames->text)) {
            list_frames(frames, tag);
            g_hash_table_add(used, tag);
            return tag;
        }
        g_ptr_array_add(names, tag->name);
    }
    g_autofree char *advice = suggest(frames->text, (const char *const *)names->pdata);
    node_mistake(frames, "the sprite has no tag '%s'; %s", frames->text, advice);
    return NULL;
}

static void resolve_clip(Node *clip, const Reel *reel, GHashTable *used)
{
    if (clip->type == NODE_TEXT && *clip->text) {
        node_add(clip, "frames", clip->text);
        clip->type = NODE_MAPPING;
    }
    for (guint i = 0; clip->type == NODE_MAPPING && i < G_N_ELEMENTS(WAYS); i++) {
        const Tag *tag = resolve(node_get(clip, WAYS[i] ? WAYS[i] : "frames"), reel, used);
        if (tag)
            set_loop(clip, tag);
    }
}

/* "Walk left", "walk-left" and "WalkLeft" are all the way `left` of the animation `walk`. */
static char *split_name(const char *name, const char **way)
{
    g_autoptr(GRegex) gaps = g_regex_new("[\\s_.:/-]+|(?<=\\p{Ll})(?=\\p{Lu})", 0, 0, NULL);
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    g_autofree char *joined = g_regex_replace_literal(gaps, trimmed, -1, 0, "_", 0, NULL);
    char *words = g_utf8_strdown(joined, -1);
    *way = "frames";
    for (const char *const *each = WAYS; *each; each++) {
        gsize length = strlen(words) - strlen(*each);
        if (g_str_has_suffix(words, *each) && (!length || words[length - 1] == '_')) {
            *way = *each;
            g_autofree char *whole = words;
            return length ? g_strndup(whole, length - 1) : g_strdup("walk");
        }
    }
    return words;
}

/* A tag adds to what game.yaml says, and never replaces it. */
static void add_tag(Node *animations, guint written, const Tag *tag, Place place)
{
    const char *way;
    g_autofree char *name = split_name(tag->name, &way);
    Node *clip = node_get(animations, name);
    guint index = 0;
    if (!clip) {
        clip = node_add(animations, name, "");
        clip->place = place;
    }
    g_ptr_array_find(animations->items, clip, &index);
    if (clip->type == NODE_TEXT)
        clip->type = NODE_MAPPING;
    if (clip->type == NODE_LIST || node_get(clip, way) ||
        (index < written && node_get(clip, "frames"))) {
        if (index >= written)
            warn(place, "two tags are called '%s', and the first is used; rename one", tag->name);
        return;
    }
    list_frames(node_add(clip, way, ""), tag);
    set_loop(clip, tag);
}

static void apply_tags(Node *kind, const Reel *reel, Place place)
{
    enum { MOST_TAGS = 255 };
    Node *animations = node_get(kind, "animations");
    if (!animations)
        animations = node_add(kind, "animations", "");
    guint written = node_entries(animations);
    if (reel->tags->len > MOST_TAGS)
        mistake(kind->yaml, place, "this has more than %d tags; remove some", MOST_TAGS);
    if (kind->yaml->error)
        return;
    animations->type = NODE_MAPPING;
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < written; i++)
        resolve_clip(node_at(animations, i), reel, used);
    for (guint i = 0; i < reel->tags->len; i++)
        if (!g_hash_table_contains(used, &g_array_index(reel->tags, Tag, i)))
            add_tag(animations, written, &g_array_index(reel->tags, Tag, i), place);
}

static void free_any_reel(gpointer reel)
{
    if (reel)
        reel_free(reel);
}

GPtrArray *load_reels(Loader *loader)
{
    GPtrArray *reels = g_ptr_array_new_with_free_func(free_any_reel);
    for (guint i = 0; i < loader->kind_nodes->len; i++) {
        Node *kind = loader->kind_nodes->pdata[i], *sprite = node_get(kind, "sprite");
        Reel *reel = node_reel(loader, sprite, scale_of(loader, kind, "sprites"));
        g_ptr_array_add(reels, reel);
        if (reel && reel->tags->len) {
            g_autofree char *path = node_path(loader, sprite);
            apply_tags(kind, reel, place_at(path, 0));
        }
    }
    return reels;
}
