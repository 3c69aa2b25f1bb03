#include "tool/sound/sound.h"

#include <math.h>

#include "tool/sound/score.h"

enum { TICKS_A_SECOND = 60, VIBRATOS_A_SECOND = 10 };

static gboolean has_two_rates(const Chip *chip)
{
    return chip->rates[0].frames_a_second != chip->rates[1].frames_a_second;
}

static guint frames_of(const Effect *effect, const ChipRate *rate)
{
    return MAX(lround(effect->ticks * rate->frames_a_second / TICKS_A_SECOND), 1);
}

/* An envelope that ends in 0 gets there as the effect ends. Any other ends on its last frame. */
static double envelope_at(const GArray *envelope, guint frame, guint frames)
{
    const double *points = (const double *)envelope->data;
    guint last = envelope->len - 1, span = points[last] > 0 ? MAX(frames - 1, 1) : frames;
    double at = (double)frame * last / span;
    guint before = (guint)at;
    return points[before] + (points[MIN(before + 1, last)] - points[before]) * (at - before);
}

static void write_frames(Asset *asset, const Effect *effect, const Chip *chip, guint rate)
{
    guint frames = frames_of(effect, &chip->rates[rate]);
    for (guint frame = 0; frame < frames; frame++) {
        double seconds = frame / chip->rates[rate].frames_a_second;
        double pitch =
            g_array_index(effect->pitches, double, frame * effect->pitches->len / frames) +
            effect->sweep * frame / MAX(frames - 1, 1) +
            effect->vibrato * sin(2 * G_PI * VIBRATOS_A_SECOND * seconds);
        double loudness = envelope_at(effect->envelope, frame, frames) / CW_LOUDEST;
        asset_byte(asset,
                   chip_timbre(chip, effect->wave, pitch) << 4 | chip_volume(chip, loudness));
        asset_word(asset, chip_period(chip, rate, pitch));
    }
}

static void write_effects(Asset *asset, const GPtrArray *effects, const Chip *chip,
                          Settings *settings)
{
    for (guint i = 0; i < effects->len; i++) {
        const Effect *effect = effects->pdata[i];
        set_entry(settings, "effect_on_drums", i,
                  effect->wave == WAVE_NOISE && chip_drums(chip) == CW_DRUMS);
        set_entry(settings, "effect_priority", i, effect->priority);
        for (guint rate = 0, start = 0; rate < CHIP_RATES; rate++) {
            if (!rate || has_two_rates(chip)) {
                start = asset->bytes->len;
                write_frames(asset, effect, chip, rate);
            }
            set_entry(settings, "effect_start", rate * effects->len + i, start);
            set_entry(settings, "effect_frames", rate * effects->len + i,
                      frames_of(effect, &chip->rates[rate]));
        }
    }
}

/* Writes the pitches that the songs use, and gives the offset of `cw_pace.pitches` by rate. */
static void write_pitches(Asset *asset, const Chip *chip, const GArray *indexes, int *offsets)
{
    guint lowest = G_MAXUINT, highest = 0;
    for (guint i = 0; i < indexes->len; i++) {
        lowest = MIN(lowest, g_array_index(indexes, SongIndex, i).lowest);
        highest = MAX(highest, g_array_index(indexes, SongIndex, i).highest);
    }
    lowest = MIN(lowest, highest);
    for (guint rate = 0; rate < CHIP_RATES; rate++) {
        if (rate && chip->rates[rate].clock == chip->rates[0].clock) {
            offsets[rate] = offsets[0];
            continue;
        }
        offsets[rate] = (int)asset->bytes->len - 2 * ((int)lowest + CW_UNBENT);
        for (guint pitch = lowest; pitch <= highest; pitch++)
            asset_word(asset, chip_period(chip, rate, (double)pitch / CW_SEMITONE));
    }
}

/* In 65,536ths. A song within half a percent of the frame rate takes that rate: no ear can tell,
 * and then no frame has two steps to pay for. */
static guint steps_a_frame(const Song *song, const ChipRate *rate)
{
    double steps = song->steps_a_second / rate->frames_a_second;
    return lround((fabs(steps - 1) < 0.005 ? 1 : steps) * 0x10000);
}

static gboolean write_songs(const GPtrArray *songs, const Chip *chip, GPtrArray *assets,
                            Asset *shared, GError **error)
{
    g_autoptr(GArray) indexes = g_array_new(FALSE, FALSE, sizeof(SongIndex));
    guint first = assets->len;
    for (guint i = 0; i < songs->len; i++) {
        const Song *song = songs->pdata[i];
        g_autoptr(Arrangement) arrangement = arrange(song, chip);
        Asset *asset = asset_add(assets, song->place, "the song '%s'", song->name);
        SongIndex index = write_song(asset, arrangement);
        g_array_append_val(indexes, index);
        if (asset->bytes->len > BANK_SIZE)
            return fail(error, song->place,
                        "arranged for %s this takes %u bytes, %u more than the %d that a song can; "
                        "shorten it, repeat more of it, or 'drop' a channel under 'songs'",
                        chip->console, asset->bytes->len, asset->bytes->len - BANK_SIZE, BANK_SIZE);
    }

    int pitches[CHIP_RATES];
    write_pitches(shared, chip, indexes, pitches);
    Asset *list = asset_add(assets, NOWHERE, "the list of songs");
    list->symbol = g_strdup("cw_songs");
    for (guint i = 0; i < songs->len * CHIP_RATES; i++) {
        guint number = i / CHIP_RATES, rate = i % CHIP_RATES;
        const Song *song = songs->pdata[number];
        const SongIndex *index = &g_array_index(indexes, SongIndex, number);
        guint steps = steps_a_frame(song, &chip->rates[rate]);
        asset_word(list, steps & G_MAXUINT16);
        asset_byte(list, steps >> 16);
        asset_address(list, shared, pitches[rate]);
        asset_far(list, assets->pdata[first + number], (int)index->gestures);
        for (guint voice = 0; voice < CW_MOST_VOICES; voice++)
            asset_address(list, assets->pdata[first + number], (int)index->scores[voice]);
    }
    return TRUE;
}

gboolean emit_sounds(const Sounds *sounds, const Chip *chip, Settings *settings, GPtrArray *assets,
                     GError **error)
{
    const GPtrArray *songs = sounds->songs, *effects = sounds->effects;
    set_number(settings, "SONGS", (int)songs->len);
    set_number(settings, "EFFECTS", (int)effects->len);
    set_number(settings, "VOICES", chip ? (int)chip->voices : CW_MOST_VOICES);
    if (!chip || (!songs->len && !effects->len))
        return TRUE;
    if (songs->len)
        use_feature(settings, "SONGS");
    if (effects->len)
        use_feature(settings, "EFFECTS");

    Place place =
        effects->len ? ((const Effect *)effects->pdata[effects->len - 1])->place : NOWHERE;
    Asset *shared = asset_add(assets, place, "the effects and the table of pitches");
    shared->symbol = g_strdup("cw_sounds");
    write_effects(shared, effects, chip, settings);
    if (songs->len && !write_songs(songs, chip, assets, shared, error))
        return FALSE;
    if (shared->bytes->len > BANK_SIZE)
        return fail(error, place,
                    "on %s the effects take %u bytes more than the %d that they share with the "
                    "songs' pitches; shorten or remove some",
                    chip->console, shared->bytes->len - BANK_SIZE, BANK_SIZE);
    return TRUE;
}
