/* Compares finished scenery with what was drawn, and says what changed. */
#include "tool/convert/draft.h"
#include "tool/convert/loss.h"

/* The most that a pixel of a patch loses in any frame. */
static float pixel_loss(const Draft *draft, const Scenery *scenery, const Patch *patch,
                        const Tile *frames, guint palette, int pixel)
{
    float most = 0;
    for (int frame = 0; frame < patch->image->height / 8; frame++) {
        guint number = tile_number_at(scenery, &frames[frame], palette, pixel, draft->rules);
        float loss =
            ink_loss(draft->inks, patch->inks[frame * 64 + pixel], number, &draft->rules->gamut);
        most = MAX(most, loss);
    }
    return most;
}

static Loss square_loss(const Draft *draft, Scenery *scenery, const Square *square)
{
    Loss loss = {0};
    Changes *changes = &g_array_index(scenery->changes, Changes, square->number);
    for (int quarter = 0; quarter < 4; quarter++) {
        if (square->patches[quarter] == NO_PATCH)
            continue;
        const Patch *patch = draft->patches->pdata[square->patches[quarter]];
        const Look *look = draft->looks->pdata[square->looks[quarter]];
        const Tile *own = (Tile *)look->frames->data;
        const Tile *shown = (Tile *)((Look *)draft->looks->pdata[look->shown_as])->frames->data;
        for (int i = 0; i < 64; i++) {
            int x = quarter % 2 * 8 + i % 8, y = quarter / 2 * 8 + i / 8;
            float amount = pixel_loss(draft, scenery, patch, shown, square->palette, i) +
                           (own->shades[i] != shown->shades[i]);
            loss_add_pixel(&loss, amount, x, y);
            changes->rows[y] |= (amount > 0) << x;
        }
    }
    return loss;
}

static char *describe_limits(const Draft *draft)
{
    const ArtRules *rules = draft->rules;
    GString *text = g_string_new("");
    if (rules->colouring == COLOURS_BY_ROW)
        g_string_append(text, "it has two colours in each row of 8 px");
    else
        g_string_append_printf(text, "it has %u palettes of four colours, one for each %s",
                               rules->palettes,
                               rules->colouring == COLOURS_BY_TILE
                                   ? "tile of 8 x 8 px"
                                   : "block of 16 x 16 px and with one colour in common");
    gboolean lost = FALSE;
    for (guint ink = 0; ink < draft->inks->count; ink++)
        lost |= draft->inks->lost[ink];
    if (lost)
        g_string_append(text, ", and too few colours to keep all of these apart");
    if (draft->merged)
        g_string_append_printf(text, ", and %u of %u tiles were merged into others", draft->merged,
                               draft->looks->len);
    return g_string_free(text, FALSE);
}

static void report(const Draft *draft, const Scenery *scenery, guint layout, const Map *map,
                   const Loss *loss, const char *also)
{
    enum { QUICK_TO_SAVE = 1 << 22 }; /* pixels; `preview --changes` marks any map */
    if (!loss->changed && !*also)
        return;
    g_autoptr(Image) picture =
        draft->art->changes_folder && loss->changed && loss->pixels <= QUICK_TO_SAVE
            ? scenery_changes(scenery, layout, draft->rules)
            : NULL;
    g_autofree char *marked = loss_keep_picture(draft->art, "map", map->name, picture);
    g_autofree char *limits = describe_limits(draft);
    g_autofree char *what = loss->changed
                                ? loss_describe(loss, draft->rules->console)
                                : g_strdup_printf("the map is kept on %s", draft->rules->console);
    warn(map->place, "%s%s%s: %s; redraw it there, or draw this console's own NAME.TARGET.png",
         what, marked, also, limits);
}

static void report_glyphs(const Draft *draft, const Scenery *scenery)
{
    Loss loss = {0};
    for (guint glyph = 0; glyph < draft->glyphs->len; glyph++)
        for (int i = 0; i < 64; i++)
            loss_add_pixel(&loss,
                           pixel_loss(draft, scenery, draft->glyphs->pdata[glyph],
                                      &g_array_index(scenery->tiles, Tile, glyph),
                                      scenery->glyph_palette, i),
                           glyph * 8 + i % 8, i / 8);
    if (loss.changed) {
        g_autofree char *what = loss_describe(&loss, draft->rules->console);
        warn(draft->art->glyphs_place, "in the panel's glyphs, %s; draw them in two clear colours",
             what);
    }
}

void draft_report(const Draft *draft, Scenery *scenery)
{
    g_array_set_size(scenery->changes, draft->squares->len);
    g_autofree Loss *losses = g_new0(Loss, draft->squares->len);
    for (guint i = 0; i < draft->squares->len; i++)
        losses[i] = square_loss(draft, scenery, draft->squares->pdata[i]);
    gboolean stamps_change = FALSE;
    for (guint i = 0; i < draft->stamps->len; i++) {
        int square = g_array_index(draft->stamps, int, i);
        stamps_change |= square != NO_PATCH && losses[square].changed;
    }
    for (guint i = 0; i < draft->layouts->len; i++) {
        const Layout *layout = &g_array_index(draft->layouts, Layout, i);
        const Map *map = draft->art->maps->pdata[g_array_index(draft->area->maps, guint, i)];
        Loss loss = {0};
        for (int j = 0; j < layout->columns * layout->rows; j++)
            loss_add_part(&loss, &losses[layout->blocks[j]], j % layout->columns * 16,
                          j / layout->columns * 16);
        report(draft, scenery, i, map, &loss,
               stamps_change && i == 0 ? ", and cells that the game sets lose colours" : "");
    }
    report_glyphs(draft, scenery);
}
