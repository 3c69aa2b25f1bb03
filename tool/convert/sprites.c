/* Turns poses into pieces, with their colours and patterns. */
#include "tool/convert/cover.h"
#include "tool/convert/layers.h"
#include "tool/convert/loss.h"
#include "tool/convert/palettes.h"
#include "tool/convert/patterns.h"

typedef struct {
    const Art *art;
    const ArtRules *rules;
    Sprites *sprites;
    Inks *inks;
    Sketch *sketches;    /* by pose */
    GHashTable *covered; /* the cuttings so far */
    GArray *patterns;    /* of Pattern */
    GHashTable *places;  /* a pattern to 1 + its index */
} Studio;

static const Pose *pose_at(const Studio *studio, guint pose)
{
    return &g_array_index(studio->art->poses, Pose, pose);
}

static const Figure *figure_at(const Studio *studio, guint figure)
{
    return &g_array_index(studio->art->figures, Figure, figure);
}

static void drawing_clear(gpointer data)
{
    Drawing *drawing = data;
    g_array_unref(drawing->pieces);
    g_clear_pointer(&drawing->streamed, g_array_unref);
}

static Sprites *sprites_new(const Art *art)
{
    Sprites *sprites = g_new0(Sprites, 1);
    sprites->drawings = g_array_new(FALSE, TRUE, sizeof(Drawing));
    g_array_set_clear_func(sprites->drawings, drawing_clear);
    for (guint i = 0; i < art->poses->len; i++) {
        Drawing drawing = {g_array_new(FALSE, TRUE, sizeof(Piece)), NULL};
        g_array_append_val(sprites->drawings, drawing);
    }
    sprites->streams = g_array_new(FALSE, TRUE, sizeof(Stream));
    sprites->common = g_array_new(FALSE, TRUE, sizeof(Pattern));
    sprites->by_area = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < art->areas->len; i++)
        g_ptr_array_add(sprites->by_area, g_array_new(FALSE, TRUE, sizeof(Pattern)));
    return sprites;
}

void sprites_free(Sprites *sprites)
{
    g_array_unref(sprites->drawings);
    g_array_unref(sprites->streams);
    g_array_unref(sprites->common);
    g_ptr_array_unref(sprites->by_area);
    g_free(sprites);
}

static void studio_clear(Studio *studio)
{
    for (guint pose = 0; pose < studio->art->poses->len; pose++)
        g_free(studio->sketches[pose].pixels);
    g_free(studio->sketches);
    inks_free(studio->inks);
    g_hash_table_unref(studio->covered);
    g_array_unref(studio->patterns);
    g_hash_table_unref(studio->places);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Studio, studio_clear)

/* Every figure counts alike, however many poses it has. */
static double pose_weight(const Studio *studio, guint pose)
{
    return 1.0 / MAX(1, figure_at(studio, pose_at(studio, pose)->figure)->pose_count);
}

static void read_poses(Studio *studio)
{
    guint count = studio->art->poses->len;
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    for (guint pose = 0; pose < count; pose++) {
        Sample sample = {pose_at(studio, pose)->picture, pose_weight(studio, pose)};
        if (sample.image)
            g_array_append_val(samples, sample);
    }
    studio->inks = inks_new(samples, studio->rules);
    studio->sketches = g_new0(Sketch, count);
    for (guint pose = 0; pose < count; pose++) {
        const Image *picture = pose_at(studio, pose)->picture;
        if (picture)
            studio->sketches[pose] =
                (Sketch){picture->width, picture->height, inks_read(studio->inks, picture)};
    }
}

/* Adds the inks of some poses to `weights`, and counts those that it then has. */
static guint weigh_poses(const Studio *studio, guint first, guint count, double *weights)
{
    for (guint pose = first; pose < first + count; pose++) {
        const Sketch *sketch = &studio->sketches[pose];
        for (int i = 0; i < sketch->width * sketch->height; i++)
            if (sketch->pixels[i] != NO_INK)
                weights[sketch->pixels[i]] += pose_weight(studio, pose);
    }
    guint inks = 0;
    for (guint ink = 0; ink < MAX_INKS; ink++)
        inks += weights[ink] > 0;
    return inks;
}

/* Covers a pose with each ink changed as `inks` says. */
static GArray *cover_pose(Studio *studio, guint pose, const guint8 *inks)
{
    Sketch sketch = studio->sketches[pose];
    g_autofree guint8 *pixels = g_malloc_n(sketch.width, sketch.height);
    for (int i = 0; i < sketch.width * sketch.height; i++)
        pixels[i] = sketch.pixels[i] == NO_INK ? NO_INK : inks[sketch.pixels[i]];
    sketch.pixels = pixels;
    return cover_sketch(&sketch, studio->rules, studio->covered);
}

static void add_piece(Studio *studio, guint pose, const Cutting *cutting, const Pattern *pattern,
                      guint palette)
{
    Piece piece = {.x = pose_at(studio, pose)->x + cutting->x,
                   .y = pose_at(studio, pose)->y + cutting->y,
                   .palette = palette};
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(studio->places, pattern));
    if (!place && studio->rules->mirrors) {
        Pattern mirror = pattern_mirror(pattern, studio->rules->piece_width);
        place = GPOINTER_TO_UINT(g_hash_table_lookup(studio->places, &mirror));
        piece.mirrored = place != 0;
    }
    if (!place) {
        place = g_array_append_vals(studio->patterns, pattern, 1)->len;
        g_hash_table_insert(studio->places, g_memdup2(pattern, sizeof *pattern),
                            GUINT_TO_POINTER(place));
    }
    piece.pattern = place - 1;
    g_array_append_val(g_array_index(studio->sprites->drawings, Drawing, pose).pieces, piece);
}

/* Sprites of one colour */

static void add_layers(Studio *studio, guint pose, const int *numbers)
{
    int done = HOLE;
    for (;;) {
        int number = G_MAXINT;
        guint8 inks[MAX_INKS];
        for (guint ink = 0; ink < MAX_INKS; ink++)
            if (numbers[ink] > done)
                number = MIN(number, numbers[ink]);
        if (number == G_MAXINT)
            return;
        for (guint ink = 0; ink < MAX_INKS; ink++)
            inks[ink] = numbers[ink] == number ? 0 : NO_INK;
        g_autoptr(GArray) cuttings = cover_pose(studio, pose, inks);
        for (guint i = 0; i < cuttings->len; i++) {
            const Cutting *cutting = &g_array_index(cuttings, Cutting, i);
            add_piece(studio, pose, cutting, &cutting->inks, number);
        }
        done = number;
    }
}

static void draw_in_layers(Studio *studio, const Figure *figure)
{
    guint layers = MAX(1, figure->layers), end = figure->first_pose + figure->pose_count;
    gboolean each_fits = TRUE;
    for (guint pose = figure->first_pose; pose < end; pose++)
        each_fits &= weigh_poses(studio, pose, 1, (double[MAX_INKS]){0}) <= layers;

    double weights[MAX_INKS] = {0};
    int numbers[MAX_INKS];
    weigh_poses(studio, figure->first_pose, figure->pose_count, weights);
    for (guint ink = 0; ink < MAX_INKS; ink++)
        numbers[ink] = weights[ink] > 0 ? studio->inks->numbers[ink] : HOLE;
    if (!each_fits) {
        const Gamut *gamut = &studio->rules->gamut;
        choose_layers(studio->inks, weights, layers, ground_colour(studio->art, figure, gamut),
                      gamut, numbers);
    }
    for (guint pose = figure->first_pose; pose < end; pose++)
        add_layers(studio, pose, numbers);
}

/* Sprites with palettes */

/* A need for each cutting, in order. All the cuttings of a figure have its whole need, so that its
 * colours hold still, unless it is only apart that they fit, or `apart` asks for that. */
static GPtrArray *find_needs(const Studio *studio, const GPtrArray *covers, gboolean apart)
{
    GPtrArray *needs = g_ptr_array_new_with_free_func(g_free);
    for (guint index = 0; index < studio->art->figures->len; index++) {
        const Figure *figure = figure_at(studio, index);
        guint end = figure->first_pose + figure->pose_count, count = 0, most = 0;
        for (guint pose = figure->first_pose; pose < end; pose++)
            for (guint i = 0; i < ((GArray *)covers->pdata[pose])->len; i++, count++)
                most = MAX(most,
                           cutting_inks(&g_array_index((GArray *)covers->pdata[pose], Cutting, i)));
        double whole[MAX_INKS] = {0};
        guint inks = weigh_poses(studio, figure->first_pose, figure->pose_count, whole);
        gboolean together = !apart && (inks < PALETTE_SIZE || most >= PALETTE_SIZE);
        for (guint ink = 0; ink < MAX_INKS; ink++)
            whole[ink] /= MAX(1, count);

        for (guint pose = figure->first_pose; pose < end; pose++) {
            const GArray *cuttings = covers->pdata[pose];
            for (guint i = 0; i < cuttings->len; i++) {
                double own[1 + MAX_INKS] = {0};
                for (gsize j = 0; j < sizeof(Pattern); j++)
                    own[g_array_index(cuttings, Cutting, i).inks.pixels[j]] +=
                        pose_weight(studio, pose);
                g_ptr_array_add(needs, need_new(studio->inks, together ? whole : own + 1));
            }
        }
    }
    return needs;
}

/* As shades, entry 1 is white and 3 black. A palette with room to spare puts its colours where
 * they look most like themselves, and repeats one in the gap. */
static void spread_palette(guint8 *entries, const Inks *inks)
{
    if (entries[0] == NO_INK || entries[2] != NO_INK)
        return;
    guint8 light = entries[0], dark = entries[1] == NO_INK ? light : entries[1];
    float lightest = inks->shown[light].lightness, darkest = inks->shown[dark].lightness;
    memset(entries, NO_INK, PALETTE_SIZE);
    if (light == dark) {
        entries[lightest > 85 ? 0 : lightest > 50 ? 1 : 2] = light;
    } else {
        entries[lightest > 75 || darkest > 55 ? 0 : 1] = light;
        entries[darkest > 55 ? 1 : 2] = dark;
    }
}

static void add_palettes(Studio *studio, Palettes *palettes)
{
    sort_palettes(palettes, studio->inks);
    guint black = gamut_nearest(&studio->rules->gamut, 0xFF000000);
    for (guint palette = 0; palette < MAX_PALETTES; palette++) {
        guint8 *entries = palettes->inks[palette];
        guint16 *colours = studio->sprites->palettes[palette].colours, number = black;
        spread_palette(entries, studio->inks);
        colours[0] = black;
        for (guint entry = PALETTE_SIZE - 1; entry > 0; entry--) {
            if (entries[entry - 1] != NO_INK)
                number = studio->inks->numbers[entries[entry - 1]];
            colours[entry] = number;
        }
    }
}

static void draw_with_palettes(Studio *studio)
{
    const Inks *inks = studio->inks;
    g_autoptr(GPtrArray) covers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint pose = 0; pose < studio->art->poses->len; pose++)
        g_ptr_array_add(covers, cover_pose(studio, pose, inks->first));

    Palettes palettes = {.count = studio->rules->palettes, .size = PALETTE_SIZE - 1};
    g_autoptr(GPtrArray) together = find_needs(studio, covers, FALSE);
    g_autoptr(GPtrArray) apart = find_needs(studio, covers, TRUE);
    const GPtrArray *needs = together;
    if (!pack_palettes(&palettes, together, inks)) {
        if (pack_palettes(&palettes, apart, inks))
            needs = apart;
        else
            choose_palettes(&palettes, together, inks);
    }
    add_palettes(studio, &palettes);

    for (guint index = 0, next = 0; index < studio->art->figures->len; index++) {
        const Figure *figure = figure_at(studio, index);
        for (guint pose = figure->first_pose; pose < figure->first_pose + figure->pose_count;
             pose++)
            for (guint i = 0; i < ((GArray *)covers->pdata[pose])->len; i++) {
                const Cutting *cutting = &g_array_index((GArray *)covers->pdata[pose], Cutting, i);
                guint palette = best_palette(&palettes, needs->pdata[next++], inks);
                Pattern pattern = cutting->inks;
                for (gsize j = 0; j < sizeof pattern; j++)
                    if (pattern.pixels[j])
                        pattern.pixels[j] =
                            1 + best_entry(&palettes, palette, pattern.pixels[j] - 1, inks);
                add_piece(studio, pose, cutting, &pattern, palette);
            }
    }
}

/* Warnings */

static Loss pose_loss(const Studio *studio, guint pose)
{
    const Sketch *sketch = &studio->sketches[pose];
    const Inks *inks = studio->inks;
    g_autoptr(Image) shown =
        sprites_picture(studio->sprites, studio->art, pose, studio->rules, FALSE);
    Loss loss = {0};
    for (int i = 0; i < sketch->width * sketch->height; i++) {
        guint ink = sketch->pixels[i];
        if (ink == NO_INK)
            continue;
        float amount = inks->lost[ink];
        if (shown->pixels[i] != gamut_colour(&studio->rules->gamut, inks->numbers[ink]))
            amount = 1 + lab_distance(inks->shown[ink], lab_of(shown->pixels[i]));
        loss_add_pixel(&loss, amount, i % sketch->width, i / sketch->width);
    }
    return loss;
}

/* One warning for all the figures that share the file of the figure `first`. */
static void report_file(const Studio *studio, guint first)
{
    const ArtRules *rules = studio->rules;
    const Figure *worst = figure_at(studio, first);
    const char *file = worst->place.file;
    guint worst_pose = 0;
    Loss loss = {0};
    for (guint index = 0; index < studio->art->figures->len; index++) {
        const Figure *figure = figure_at(studio, index);
        if (figure->place.file != file)
            continue;
        if (index < first)
            return;
        for (guint i = 0; i < figure->pose_count; i++) {
            Loss part = pose_loss(studio, figure->first_pose + i);
            if ((float)part.total > loss.worst) {
                worst = figure;
                worst_pose = i;
            }
            loss_add_part(&loss, &part, 0, 0);
        }
    }
    if (!loss.changed)
        return;
    g_autofree char *what = loss_describe(&loss, rules->console);
    g_autofree char *why =
        rules->one_colour
            ? g_strdup_printf(
                  "a sprite has one colour and this kind may stack %u; raise its `layers:`",
                  MAX(1, worst->layers))
            : g_strdup_printf("all sprites share %u palettes of three colours; use fewer colours",
                              rules->palettes);
    warn(worst->place, "%s in pose %u of '%s': %s, or give this console art of its own", what,
         worst_pose + 1, worst->name, why);
}

Sprites *convert_sprites(const Art *art, const ArtRules *rules, GError **error)
{
    g_autoptr(Sprites) sprites = sprites_new(art);
    g_auto(Studio) studio = {
        .art = art,
        .rules = rules,
        .sprites = sprites,
        .covered = pattern_set_new(),
        .patterns = g_array_new(FALSE, FALSE, sizeof(Pattern)),
        .places = pattern_set_new(),
    };
    read_poses(&studio);
    if (rules->one_colour)
        for (guint figure = 0; figure < art->figures->len; figure++)
            draw_in_layers(&studio, figure_at(&studio, figure));
    else
        draw_with_palettes(&studio);
    if (!place_patterns(sprites, studio.patterns, art, rules, error))
        return NULL;
    for (guint figure = 0; figure < art->figures->len; figure++)
        report_file(&studio, figure);
    return g_steal_pointer(&sprites);
}
