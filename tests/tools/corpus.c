/* make corpus: tries every map and image in a folder as a user would, and says what became of each.
 *
 * Each is previewed, compared with Tiled's own picture if it is Tiled's, made into a game with
 * `new --from` and built. A refusal that gives its reason is an outcome. A crash is a failure, and
 * so is a picture that differs from Tiled's for no reason that docs/maps.md gives.
 */
#include "tool/import/png.h"
#include "tool/import/roles.h"
#include "tool/import/scale.h"
#include "tool/support/files.h"

#include <gio/gio.h>
#include <math.h>
#include <stdio.h>

enum { PREVIEWED, REFUSED, MATCHED, EXCUSED, BUILT, UNBUILT, FAILED, OUTCOMES };

typedef struct {
    char *tool, *output, *target;
    guint counts[OUTCOMES];
} Corpus;

G_GNUC_PRINTF(3, 4)
static void report(Corpus *corpus, int outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printf("    %s%s\n", outcome == FAILED ? "FAILED: " : "", text);
    corpus->counts[outcome]++;
}

/* Gives the exit status, or -1 for a crash, and all that was printed. */
static int run(const char *const *command, char **printed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = NULL;
    g_autoptr(GSubprocess) child = g_subprocess_newv(
        command, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, &error);
    if (!child || !g_subprocess_communicate(child, NULL, NULL, &bytes, NULL, &error)) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
    gsize size = g_bytes_get_size(bytes);
    *printed =
        g_strstrip(g_utf8_make_valid(size ? g_bytes_get_data(bytes, NULL) : "", (gssize)size));
    return g_subprocess_get_if_exited(child) ? g_subprocess_get_exit_status(child) : -1;
}

/* Whether the tool did it. If not, that is reported, as `refusal` if it said why. */
static gboolean run_tool(Corpus *corpus, const char *const *command, int refusal)
{
    g_autofree char *printed = NULL;
    int status = run(command, &printed);
    const char *reason = strstr(printed, ": error: ");
    if (status == 1 && reason)
        report(corpus, refusal, "%s refuses it: %s", command[1], reason + strlen(": error: "));
    else if (status)
        report(corpus, FAILED, "%s ended with status %d: %s", command[1], status, printed);
    return !status;
}

/* Comparing with Tiled */

typedef struct {
    GStrvBuilder *command;
    int margin[2]; /* that tmxrasterizer adds at the left and the top, for layers with offsets */
    int tolerance; /* in each channel */
    const char *excuse; /* for any larger difference, or NULL */
} Comparison;

static gboolean is_translucent(const Image *image)
{
    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        if (image->pixels[i] && image->pixels[i] >> 24 < 255)
            return TRUE;
    return FALSE;
}

static gboolean shares_name_with_drawn(const Document *document, const Layer *layer)
{
    for (guint i = 0; i < document->layers->len; i++) {
        const Layer *other = document->layers->pdata[i];
        if (other->roles & ROLE_DRAWN && names_match(other->name, layer->name))
            return TRUE;
    }
    return FALSE;
}

static void study_layer(Comparison *comparison, const Document *document, const Layer *layer)
{
    const double offset[2] = {layer->x, layer->y};
    for (int axis = 0; axis < 2 && layer->kind != LAYER_GROUP; axis++) {
        double own = offset[axis] + (layer->kind == LAYER_IMAGE ? document->origin[axis] : 0);
        comparison->margin[axis] = MAX(comparison->margin[axis], (int)ceil(-own));
        if (layer->roles & ROLE_DRAWN && own != floor(own))
            comparison->excuse = "Tiled blurs a layer whose offset is not in whole pixels";
    }
    if (!(layer->roles & ROLE_DRAWN) && layer->is_shown && layer->kind != LAYER_GROUP) {
        if (!shares_name_with_drawn(document, layer))
            g_strv_builder_add_many(comparison->command, "--hide-layer", layer->name, NULL);
        else if (layer->object_count)
            comparison->excuse =
                "Tiled draws the objects of a layer that is named like a drawn one";
    }
    if (layer->roles & ROLE_DRAWN && (layer->opacity < 1 || layer->tint != 0xFFFFFFFF))
        comparison->tolerance = 2;
}

static void study_map(Comparison *comparison, const MapSource *source)
{
    g_autoptr(Document) document = read_document(source, NULL, NULL);
    g_assert(document);
    assign_roles(document, NULL);
    for (guint i = 0; i < document->layers->len; i++)
        study_layer(comparison, document, document->layers->pdata[i]);
    for (guint i = 0; i < document->canvases->len; i++)
        if (is_translucent(document->canvases->pdata[i]))
            comparison->tolerance = 2;
    if (document->is_recent)
        comparison->excuse = "Tiled 1.8 cannot draw all that it uses";
}

/* As they show over black. */
static int difference(Colour a, Colour b)
{
    int most = abs((int)(a >> 24) - (int)(b >> 24));
    for (int shift = 0; shift < 24 && a != b; shift += 8)
        most = MAX(most, (abs((int)((a >> shift & 255) * (a >> 24)) -
                              (int)((b >> shift & 255) * (b >> 24))) +
                          254) /
                             255);
    return most;
}

static void judge(Corpus *corpus, const Comparison *comparison, const Image *ours,
                  const Image *whole)
{
    g_autoptr(Image) theirs =
        image_crop(whole, comparison->margin[0], comparison->margin[1], ours->width, ours->height);
    gsize wrong = 0, near = 0, first = 0;
    for (gsize i = 0; i < (gsize)ours->width * ours->height; i++) {
        int apart = difference(ours->pixels[i], theirs->pixels[i]);
        near += apart > 0;
        if (apart > comparison->tolerance && !wrong++)
            first = i;
    }
    if (wrong && comparison->excuse)
        report(corpus, EXCUSED, "%zu pixels differ from Tiled's, as %s", wrong, comparison->excuse);
    else if (wrong)
        report(corpus, FAILED, "%zu pixels differ from Tiled's, the first at %zu, %zu", wrong,
               first % ours->width, first / ours->width);
    else if (near)
        report(corpus, MATCHED, "matches Tiled, but for the rounding of %zu translucent pixels",
               near);
    else
        report(corpus, MATCHED, "matches Tiled");
}

static void compare(Corpus *corpus, const char *path, const GPtrArray *sources, const char *stem)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *our_path = g_strconcat(stem, ".png", NULL),
                    *their_path = g_strconcat(stem, ".tiled.png", NULL);
    Comparison comparison = {.command = builder};
    g_strv_builder_add_many(builder, "tmxrasterizer", "--no-smoothing", NULL);
    for (guint i = 0; i < sources->len; i++)
        study_map(&comparison, sources->pdata[i]);
    if (has_suffix(path, ".world"))
        comparison.margin[0] = comparison.margin[1] = 0;
    g_strv_builder_add_many(builder, path, their_path, NULL);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autofree char *printed = NULL;
    if (run((const char *const *)command, &printed)) {
        report(corpus, EXCUSED, "not compared, as Tiled cannot read it: %s",
               g_strdelimit(printed, "\n", ' '));
        return;
    }
    g_autoptr(Image) ours = read_png(our_path, NULL), theirs = read_png(their_path, NULL);
    g_assert(ours && theirs);
    judge(corpus, &comparison, ours, theirs);
}

/* Files */

static void build(Corpus *corpus, const char *path, const char *folder)
{
    g_autoptr(Map) map = import_map(path, NULL, NULL);
    int scale = MAX(map ? scale_for_grid(map) : 1, 1);
    g_autofree char *times = g_strdup_printf("%d", scale);
    if (run_tool(
            corpus,
            (const char *[]){corpus->tool, "new", folder, "--from", path, "--scale", times, NULL},
            UNBUILT) &&
        run_tool(corpus,
                 (const char *[]){corpus->tool, "build", folder, "--target", corpus->target, NULL},
                 UNBUILT))
        report(corpus, BUILT, "builds for %s%s%s", corpus->target,
               scale > 1 ? " with --scale " : "", scale > 1 ? times : "");
}

static void try_file(Corpus *corpus, const char *path, const char *name)
{
    g_autoptr(GPtrArray) sources = list_maps(path, NULL, NULL);
    if (sources && !sources->len && has_suffix(path, ".json"))
        return;
    printf("%s\n", name);
    g_autofree char *flat = g_strdelimit(g_strdup(name), "/", '-');
    g_autofree char *stem = g_build_filename(corpus->output, flat, NULL);
    g_autofree char *picture = g_strconcat(stem, ".png", NULL),
                    *game = g_strconcat(stem, ".game", NULL);
    if (!run_tool(corpus, (const char *[]){corpus->tool, "preview", path, "-o", picture, NULL},
                  REFUSED))
        return;
    corpus->counts[PREVIEWED]++;
    if (sources && sources->len && !((MapSource *)sources->pdata[0])->project &&
        !has_suffix_among(path, IMAGE_SUFFIXES))
        compare(corpus, path, sources, stem);
    if (!g_str_equal(corpus->target, "none"))
        build(corpus, path, game);
}

static void find_files(const char *folder, GPtrArray *found)
{
    g_autoptr(GPtrArray) paths = list_files(folder, "");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (has_suffix_among(path, MAP_SUFFIXES) || has_suffix_among(path, IMAGE_SUFFIXES))
            g_ptr_array_add(found, g_strdup(path));
        else if (!has_suffix(path, "/build") && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            find_files(path, found);
    }
}

/* The images that maps use, which are tried as a part of them. */
static GHashTable *find_parts(const GPtrArray *paths)
{
    GHashTable *parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) read = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GPtrArray) sources = has_suffix_among(paths->pdata[i], MAP_SUFFIXES)
                                           ? list_maps(paths->pdata[i], NULL, NULL)
                                           : NULL;
        if (sources && sources->len) {
            g_autoptr(Document) unused =
                read_document(sources->pdata[0], &(ImportOptions){.files_read = read}, NULL);
        }
    }
    for (guint i = 0; i < read->len; i++)
        if (has_suffix_among(read->pdata[i], IMAGE_SUFFIXES))
            g_hash_table_add(parts, g_canonicalize_filename(read->pdata[i], NULL));
    return parts;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: corpus FOLDER TARGETS|none OUTPUT\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    g_autofree char *folder = g_canonicalize_filename(argv[1], NULL),
                    *tool = resource_path("build/cartwright");
    Corpus corpus = {tool, argv[3], argv[2], {0}};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    find_files(folder, paths);
    g_autoptr(GHashTable) parts = find_parts(paths);
    for (guint i = 0; i < paths->len; i++)
        if (!g_hash_table_contains(parts, paths->pdata[i]))
            try_file(&corpus, paths->pdata[i], (char *)paths->pdata[i] + strlen(folder) + 1);

    const guint *counts = corpus.counts;
    printf("\n%u previewed, %u refused; %u match Tiled, %u differ or are not compared for a known "
           "reason; "
           "%u built, %u refused as games; %u failed.\nThe pictures and games are in %s.\n",
           counts[PREVIEWED], counts[REFUSED], counts[MATCHED], counts[EXCUSED], counts[BUILT],
           counts[UNBUILT], counts[FAILED], corpus.output);
    return counts[FAILED] || !(counts[PREVIEWED] + counts[REFUSED]);
}
