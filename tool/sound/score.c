#include "tool/sound/score.h"

#include "tool/sound/shape.h"

enum {
    LONGEST_NOTE = 255,
    LONGEST_PHRASE = 255,
    COMMON_GESTURES = 256 - CW_SCORE_COMMON,
    UNPITCHED = 60,   /* the note of noise and of silence */
    LEAST_SAVING = 8, /* bytes that a phrase must stand for: short ones would break up long ones */
    SAME_GESTURE = 0,
    BREAK = G_MAXINT32, /* in place of an entry, where the score holds something else */
};

/* A gesture is its shape's offset times 256, plus its length. */
typedef struct {
    guint gesture, note;
} Entry;

typedef struct {
    Entry entry;
    guint offset;
} Written;

typedef struct {
    Asset *asset;
    GPtrArray *shapes;                /* of GBytes: for every note of every voice */
    GArray *entries;                  /* of Entry, likewise */
    guint firsts[CW_MOST_VOICES + 1]; /* each voice's first entry, */
    guint loops[CW_MOST_VOICES];      /* and the one that follows its last */
    GHashTable *common;               /* gesture to its byte in a score */
    GArray *written;                  /* of Written */
    SongIndex index;
} Scribe;

/* Takes one note from a voice, with the silence after it, and gives its length. */
static guint take_note(Scribe *scribe, const Tone *tones, guint most)
{
    int note = tones->pitch ? (tones->pitch + CW_SEMITONE / 2) / CW_SEMITONE : UNPITCHED;
    ShapeStep steps[LONGEST_NOTE], step = {.bend = CW_UNBENT};
    guint length = 0;
    for (; length < MIN(most, LONGEST_NOTE); length++) {
        const Tone *tone = &tones[length];
        int bend = tone->pitch ? tone->pitch - note * CW_SEMITONE + CW_UNBENT : CW_UNBENT;
        if (length && (tone->is_struck || bend < 0 || bend > G_MAXUINT8))
            break;
        step.volume = tone->volume;
        if (tone->volume) {
            step = (ShapeStep){tone->volume, tone->timbre, bend};
            guint pitch = note * CW_SEMITONE + bend - CW_UNBENT;
            scribe->index.lowest = MIN(scribe->index.lowest, pitch);
            scribe->index.highest = MAX(scribe->index.highest, pitch);
        }
        steps[length] = step;
    }
    Entry entry = {length, note};
    g_array_append_val(scribe->entries, entry);
    g_ptr_array_add(scribe->shapes, g_bytes_new(steps, length * sizeof *steps));
    return length;
}

static void take_notes(Scribe *scribe, const Arrangement *arrangement)
{
    for (guint voice = 0; voice < arrangement->voices; voice++) {
        for (guint step = 0; step < arrangement->steps;) {
            if (step == arrangement->loop)
                scribe->loops[voice] = scribe->entries->len;
            guint end = step < arrangement->loop ? arrangement->loop : arrangement->steps;
            step += take_note(scribe, &arrangement->tones[voice][step], end - step);
        }
        scribe->firsts[voice + 1] = scribe->entries->len;
    }
}

/* A note that has the gesture of the one before need not name it. */
static void find_gestures(Scribe *scribe, guint voices)
{
    g_autoptr(GHashTable) offsets = write_shapes(scribe->asset, scribe->shapes);
    for (guint voice = 0; voice < voices; voice++) {
        for (guint i = scribe->firsts[voice], last = SAME_GESTURE; i < scribe->firsts[voice + 1];
             i++) {
            Entry *entry = &g_array_index(scribe->entries, Entry, i);
            guint gesture = entry->gesture |
                            GPOINTER_TO_UINT(g_hash_table_lookup(offsets, scribe->shapes->pdata[i]))
                                << 8;
            entry->gesture = gesture == last && i != scribe->loops[voice] ? SAME_GESTURE : gesture;
            last = gesture;
        }
    }
}

static void write_gesture(Asset *asset, guint gesture)
{
    asset_byte(asset, gesture & G_MAXUINT8);
    asset_address(asset, asset, (int)(gesture >> 8));
}

static int most_used_first(gconstpointer a, gconstpointer b, gpointer uses)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(uses, *(const gpointer *)b)) -
           GPOINTER_TO_INT(g_hash_table_lookup(uses, *(const gpointer *)a));
}

static void write_common_gestures(Scribe *scribe)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) repeated = g_ptr_array_new();
    for (guint i = 0; i < scribe->entries->len; i++) {
        gpointer gesture = GUINT_TO_POINTER(g_array_index(scribe->entries, Entry, i).gesture);
        int count = GPOINTER_TO_INT(g_hash_table_lookup(uses, gesture)) + 1;
        g_hash_table_insert(uses, gesture, GINT_TO_POINTER(count));
        if (gesture && count == 2)
            g_ptr_array_add(repeated, gesture);
    }
    g_ptr_array_sort_with_data(repeated, most_used_first, uses);
    scribe->index.gestures = scribe->asset->bytes->len;
    for (guint i = 0; i < MIN(repeated->len, COMMON_GESTURES); i++) {
        g_hash_table_insert(scribe->common, repeated->pdata[i],
                            GUINT_TO_POINTER(CW_SCORE_COMMON + i));
        write_gesture(scribe->asset, GPOINTER_TO_UINT(repeated->pdata[i]));
    }
}

static void note_written(Scribe *scribe, Entry entry)
{
    Written written = {entry, scribe->asset->bytes->len};
    g_array_append_val(scribe->written, written);
}

static void write_entry(Scribe *scribe, Entry entry)
{
    note_written(scribe, entry);
    guint common =
        GPOINTER_TO_UINT(g_hash_table_lookup(scribe->common, GUINT_TO_POINTER(entry.gesture)));
    if (entry.gesture != SAME_GESTURE)
        asset_byte(scribe->asset, common ? common : CW_SCORE_GESTURE);
    if (entry.gesture != SAME_GESTURE && !common)
        write_gesture(scribe->asset, entry.gesture);
    asset_byte(scribe->asset, entry.note);
}

/* Writes some of the entries, as a phrase if they have been written before, and gives how many. */
static guint write_some(Scribe *scribe, const Entry *entries, guint most)
{
    const Written *written = (const Written *)scribe->written->data;
    guint total = scribe->written->len, best = 0, longest = 0;
    for (guint from = 0; from < total; from++) {
        guint count = 0;
        while (count < MIN(most, LONGEST_PHRASE) && from + count < total &&
               written[from + count].entry.gesture == entries[count].gesture &&
               written[from + count].entry.note == entries[count].note)
            count++;
        if (count > longest) {
            best = from;
            longest = count;
        }
    }
    guint start = longest ? written[best].offset : 0;
    guint end = best + longest < total ? written[best + longest].offset : scribe->asset->bytes->len;
    if (!longest || end - start < LEAST_SAVING) {
        write_entry(scribe, *entries);
        return 1;
    }
    note_written(scribe, (Entry){BREAK, 0});
    asset_byte(scribe->asset, CW_SCORE_PHRASE);
    asset_byte(scribe->asset, longest);
    asset_address(scribe->asset, scribe->asset, (int)start);
    return longest;
}

static void write_score(Scribe *scribe, guint voice)
{
    guint loop = scribe->loops[voice], end = scribe->firsts[voice + 1], loop_offset = 0;
    scribe->index.scores[voice] = scribe->asset->bytes->len;
    for (guint at = scribe->firsts[voice]; at < end;) {
        if (at == loop)
            loop_offset = scribe->asset->bytes->len;
        at += write_some(scribe, &g_array_index(scribe->entries, Entry, at),
                         (at < loop ? loop : end) - at);
    }
    note_written(scribe, (Entry){BREAK, 0});
    asset_byte(scribe->asset, CW_SCORE_JUMP);
    asset_address(scribe->asset, scribe->asset, (int)loop_offset);
}

SongIndex write_song(Asset *asset, const Arrangement *arrangement)
{
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
                      written = g_array_new(FALSE, FALSE, sizeof(Written));
    g_autoptr(GHashTable) common = g_hash_table_new(NULL, NULL);
    Scribe scribe = {.asset = asset,
                     .shapes = shapes,
                     .entries = entries,
                     .common = common,
                     .written = written,
                     .index.lowest = G_MAXUINT};
    take_notes(&scribe, arrangement);
    find_gestures(&scribe, arrangement->voices);
    write_common_gestures(&scribe);
    for (guint voice = 0; voice < arrangement->voices; voice++)
        write_score(&scribe, voice);
    return scribe.index;
}
