#include "tool/sound/shape.h"

#include "engine/sound_format.h"

enum { LONGEST_HOLD = 7 };

/* After its first `end` steps, a shape goes back to `start`. */
typedef struct {
    guint start, end;
} Loop;

static gboolean is_same(const ShapeStep *a, const ShapeStep *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static Loop loop_of_period(const ShapeStep *steps, guint count, guint period)
{
    guint end = count;
    while (end > period && is_same(&steps[end - 1], &steps[end - 1 - period]))
        end--;
    return (Loop){end - period, end};
}

/* The loop that leaves least to store. One of a single step is the cheapest to play. */
static Loop find_loop(const ShapeStep *steps, guint count)
{
    enum { JUMP_COST = 3 };
    Loop best = loop_of_period(steps, count, 1);
    guint to_beat = best.end > JUMP_COST ? best.end - JUMP_COST : 0;
    for (guint period = 2; period < to_beat; period++) {
        Loop loop = loop_of_period(steps, count, period);
        if (loop.end < to_beat) {
            best = loop;
            to_beat = loop.end;
        }
    }
    return best;
}

static void write_shape(Asset *asset, const ShapeStep *steps, guint count)
{
    static const ShapeStep FRESH = {.bend = CW_UNBENT};
    Loop loop = find_loop(steps, count);
    gboolean jumps = loop.end - loop.start > 1;
    guint loop_offset = 0;
    for (guint at = 0, hold; at < loop.end; at += hold) {
        const ShapeStep *step = &steps[at], *before = at ? step - 1 : &FRESH, *also_before = before;
        if (jumps && at == loop.start) {
            loop_offset = asset->bytes->len;
            also_before = &steps[loop.end - 1];
        }
        guint limit = jumps && at < loop.start ? loop.start : loop.end;
        for (hold = 1; hold < LONGEST_HOLD && at + hold < limit && is_same(step, step + hold);)
            hold++;
        gboolean bends = step->bend != before->bend || step->bend != also_before->bend;
        if (step->timbre != before->timbre || step->timbre != also_before->timbre)
            asset_byte(asset, step->timbre);
        asset_byte(asset, hold * CW_SHAPE_HOLD + (bends ? CW_SHAPE_BENDS : 0) + step->volume);
        if (bends)
            asset_byte(asset, step->bend);
    }
    asset_byte(asset, jumps ? CW_SHAPE_JUMP : CW_SHAPE_STAY);
    if (jumps)
        asset_address(asset, asset, (int)loop_offset);
}

static int longest_first(gconstpointer a, gconstpointer b)
{
    return (int)g_bytes_get_size(*(GBytes *const *)b) - (int)g_bytes_get_size(*(GBytes *const *)a);
}

GHashTable *write_shapes(Asset *asset, GPtrArray *notes)
{
    GHashTable *offsets = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new(), written = g_ptr_array_new();
    g_ptr_array_extend(sorted, notes, NULL, NULL);
    g_ptr_array_sort(sorted, longest_first);
    for (guint i = 0; i < sorted->len; i++) {
        GBytes *note = sorted->pdata[i];
        if (g_hash_table_contains(offsets, note))
            continue;
        gsize size;
        const ShapeStep *steps = g_bytes_get_data(note, &size);
        guint host = 0;
        while (host < written->len &&
               memcmp(g_bytes_get_data(written->pdata[host], NULL), steps, size) != 0)
            host++;
        if (host < written->len) {
            g_hash_table_insert(offsets, note, g_hash_table_lookup(offsets, written->pdata[host]));
            continue;
        }
        g_hash_table_insert(offsets, note, GUINT_TO_POINTER(asset->bytes->len));
        g_ptr_array_add(written, note);
        write_shape(asset, steps, size / sizeof *steps);
    }
    return offsets;
}
