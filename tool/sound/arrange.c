#include "tool/sound/arrange.h"

#include <math.h>

enum {
    MOST_CHANNELS = 64,
    BASS_TOP = 55,    /* G3: a part that lies below it may be a bass */
    DRUM_ATTACK = 3,  /* steps for which a drum takes a voice that is in use */
    STEADY_BASS = 10, /* the volume of a bass that is on or off, which matters only to a fade */
    ENDING_STEPS = 255,
};

/* The steps from `start` up to `end` of a channel, all audible. */
typedef struct {
    guint channel, start, end;
    double pitch, peak; /* the mean, and the greatest loudness */
    Wave wave;
} Note;

/* How many notes met one fate, and where the first is. */
typedef struct {
    guint count, step;
} Tally;

typedef struct {
    GArray *notes;                          /* of Note */
    double presence, pitch_sum, mellowness; /* over its pitched steps, */
    guint steps;                            /* which are so many */
    int part;                               /* or -1 */
    Tally dropped, raised;
} Channel;

typedef struct {
    const Song *song;
    const Chip *chip;
    Channel channels[MOST_CHANNELS];
    const Note **played[CW_MOST_VOICES]; /* by step; drums have their own row on every chip */
} Arranger;

static gboolean is_audible(const Arranger *arranger, const Moment *moment)
{
    return chip_volume(arranger->chip, moment->loudness) > 0;
}

static void find_notes(Arranger *arranger, guint index)
{
    const Song *song = arranger->song;
    Channel *channel = &arranger->channels[index];
    *channel = (Channel){.notes = g_array_new(FALSE, FALSE, sizeof(Note)), .part = -1};
    for (guint step = 0; step < song_steps(song);) {
        const Moment *moment = song_moment(song, step, index);
        if (!is_audible(arranger, moment)) {
            step++;
            continue;
        }
        Note note = {.channel = index, .start = step, .wave = moment->wave};
        double loudness_sum = 0, pitch_sum = 0;
        do {
            note.peak = MAX(note.peak, moment->loudness);
            loudness_sum += moment->loudness;
            pitch_sum += moment->pitch;
        } while (++step < song_steps(song) &&
                 is_audible(arranger, moment = song_moment(song, step, index)) &&
                 !moment->is_struck && moment->wave == note.wave);
        note.end = step;
        note.pitch = pitch_sum / (note.end - note.start);
        g_array_append_val(channel->notes, note);
        if (note.wave == WAVE_NOISE)
            continue;
        /* A tune is loud and has many notes. */
        channel->presence += loudness_sum + 4 * note.peak;
        channel->pitch_sum += pitch_sum;
        channel->steps += note.end - note.start;
        channel->mellowness += note.wave == WAVE_TRIANGLE ? note.end - note.start : 0;
    }
}

static double mean_pitch(const Channel *channel)
{
    return channel->pitch_sum / channel->steps;
}

static double prominence(const Channel *channel)
{
    return channel->presence * exp2(MIN(mean_pitch(channel), 72) / 12);
}

static gboolean is_mellow(const Channel *channel)
{
    return channel->mellowness * 2 > channel->steps;
}

static double depth(const Channel *channel)
{
    return channel->presence * exp2(-mean_pitch(channel) / 4) * (is_mellow(channel) ? 16 : 1);
}

/* The pitched channel with no part that measures highest, or NULL. Tunes are usually written on the
 * left, so a later one must be clearly ahead. */
static Channel *best_free(Arranger *arranger, double (*measure)(const Channel *), guint *count)
{
    Channel *best = NULL;
    *count = 0;
    for (guint i = 0; i < arranger->song->channels; i++) {
        Channel *channel = &arranger->channels[i];
        if (!channel->steps || channel->part >= 0)
            continue;
        ++*count;
        if (!best || measure(channel) > measure(best) * 1.25)
            best = channel;
    }
    return best;
}

/* Fills `order` with the pitched channels, those that have a part first, and gives their number. */
static guint cast_parts(Arranger *arranger, Channel **order)
{
    const int *chosen = arranger->song->parts;
    guint count = 0, free, open_pulses = (chosen[CW_LEAD] < 0) + (chosen[CW_HARMONY] < 0);
    for (int part = 0; part < PARTS_OF_A_SONG; part++)
        if (chosen[part] >= 0)
            (order[count++] = &arranger->channels[chosen[part]])->part = part;

    /* Where drums and effects share the harmony's voice, that is the last to be given out. */
    Channel *channel = best_free(arranger, depth, &free);
    guint wanted_pulses = arranger->chip->voices > CW_DRUMS ? open_pulses : chosen[CW_LEAD] < 0;
    if (channel && chosen[CW_BASS] < 0 &&
        (free > wanted_pulses ||
         (is_mellow(channel) && (free > 1 || mean_pitch(channel) < BASS_TOP))))
        (order[count++] = channel)->part = CW_BASS;

    for (int part = CW_LEAD; (channel = best_free(arranger, prominence, &free)); part++) {
        while (part <= CW_BASS && (part == CW_BASS || chosen[part] >= 0))
            part++;
        (order[count++] = channel)->part = part;
    }
    return count;
}

static void tally(Tally *tally, const Note *note)
{
    if (!tally->count++ || note->start < tally->step)
        tally->step = note->start;
}

/* The steps of the note for which a voice is free. */
static guint room_for(const Arranger *arranger, guint voice, const Note *note)
{
    guint step = note->start;
    while (step < note->end && !arranger->played[voice][step])
        step++;
    return step - note->start;
}

static void play(Arranger *arranger, guint voice, const Note *note, guint steps)
{
    for (guint step = note->start; step < note->start + steps; step++)
        arranger->played[voice][step] = note;
}

/* A note with no voice of its own takes the one that rests longest. A quiet or high one would stand
 * out on a bass that has few volumes. */
static void place_spare_note(Arranger *arranger, const Note *note)
{
    static const guint VOICES[] = {CW_HARMONY, CW_LEAD, CW_BASS};
    gboolean suits_bass = arranger->chip->bass_volume == BASS_LIKE_THE_OTHERS ||
                          note->wave == WAVE_TRIANGLE || note->pitch < BASS_TOP;
    guint best = 0, most = 0;
    for (guint i = 0; i < G_N_ELEMENTS(VOICES); i++) {
        guint room = VOICES[i] != CW_BASS || suits_bass ? room_for(arranger, VOICES[i], note) : 0;
        if (room > most) {
            best = VOICES[i];
            most = room;
        }
    }
    if (most >= MIN(note->end - note->start, DRUM_ATTACK))
        play(arranger, best, note, most);
    else
        tally(&arranger->channels[note->channel].dropped, note);
}

static void place_pitched(Arranger *arranger, const Channel *channel)
{
    for (guint i = 0; i < channel->notes->len; i++) {
        const Note *note = &g_array_index(channel->notes, Note, i);
        if (note->wave == WAVE_NOISE)
            continue;
        if (channel->part <= CW_BASS)
            play(arranger, channel->part, note, note->end - note->start);
        else
            place_spare_note(arranger, note);
    }
}

/* Of the drums that sound at once, the loudest just then is heard. */
static void place_drums(Arranger *arranger)
{
    const Song *song = arranger->song;
    const Note **played = arranger->played[CW_DRUMS];
    for (int is_counting = 0; is_counting < 2; is_counting++) {
        for (guint index = 0; index < song->channels; index++) {
            Channel *channel = &arranger->channels[index];
            for (guint i = 0; i < channel->notes->len; i++) {
                const Note *note = &g_array_index(channel->notes, Note, i);
                gboolean is_heard = note->wave != WAVE_NOISE;
                for (guint step = note->start; note->wave == WAVE_NOISE && step < note->end;
                     step++) {
                    if (!played[step] ||
                        song_moment(song, step, index)->loudness >
                            song_moment(song, step, played[step]->channel)->loudness)
                        played[step] = note;
                    is_heard |= played[step] == note;
                }
                if (is_counting && !is_heard)
                    tally(&channel->dropped, note);
            }
        }
    }
}

static void share_harmony_with_drums(Arranger *arranger)
{
    const Note **harmony = arranger->played[CW_HARMONY], **drums = arranger->played[CW_DRUMS];
    for (guint step = 0; step < song_steps(arranger->song); step++)
        if (drums[step] && (!harmony[step] || step < drums[step]->start + DRUM_ATTACK))
            harmony[step] = drums[step];
}

static guint volume_of(const Chip *chip, guint voice, const Note *note, double loudness)
{
    guint volume = chip_volume(chip, loudness);
    if (voice != CW_BASS || chip->bass_volume == BASS_LIKE_THE_OTHERS)
        return volume;
    if (chip->bass_volume == BASS_ON_OR_OFF)
        return loudness * 4 > note->peak ? STEADY_BASS : 0;
    return volume >= 8 ? 12 : volume >= 4 ? 6 : 3;
}

/* The semitones to add to a note, for the voice to sound it and to be able to. */
static int shift_of(Arranger *arranger, guint voice, const Note *note, gboolean is_new)
{
    int natural = voice == CW_BASS ? arranger->chip->bass_shift : 0, shift = natural;
    while (note->pitch + shift < arranger->chip->lowest_note - 0.5)
        shift += 12;
    if (shift != natural && is_new)
        tally(&arranger->channels[note->channel].raised, note);
    while (note->pitch + shift > HIGHEST_NOTE)
        shift -= 12;
    return shift;
}

static void write_tones(Arranger *arranger, guint voice, Tone *tones)
{
    const Chip *chip = arranger->chip;
    const Note **played = arranger->played[voice];
    for (guint step = 0; step < song_steps(arranger->song); step++) {
        const Note *note = played[step];
        const Moment *moment = note ? song_moment(arranger->song, step, note->channel) : NULL;
        guint volume = note ? volume_of(chip, voice, note, moment->loudness) : 0;
        if (!volume)
            continue;
        Tone *tone = &tones[step];
        *tone = (Tone){.volume = volume, .is_struck = !step || played[step - 1] != note};
        if (voice != CW_BASS)
            tone->timbre = chip_timbre(chip, note->wave, moment->pitch);
        if (note->wave == WAVE_NOISE)
            continue;
        double pitch = (double)moment->pitch + shift_of(arranger, voice, note, step == note->start);
        tone->pitch = lround(CLAMP(pitch, chip->lowest_note - 0.5, HIGHEST_NOTE) * CW_SEMITONE);
    }
}

static void report(const Arranger *arranger, guint channel, Tally tally, const char *fate,
                   const char *advice)
{
    if (!tally.count)
        return;
    Origin origin = g_array_index(arranger->song->origins, Origin, tally.step);
    warn(arranger->song->place,
         "pattern %u, row %u: on %s, %u %s of channel %u, from here on, %s %s; %s", origin.pattern,
         origin.row, arranger->chip->console, tally.count, tally.count == 1 ? "note" : "notes",
         channel + 1, tally.count == 1 ? "is" : "are", fate, advice);
}

Arrangement *arrange(const Song *song, const Chip *chip)
{
    Arranger arranger = {.song = song, .chip = chip};
    guint steps = song_steps(song);
    for (guint voice = 0; voice < CW_MOST_VOICES; voice++)
        arranger.played[voice] = g_new0(const Note *, steps);
    for (guint channel = 0; channel < song->channels; channel++)
        find_notes(&arranger, channel);
    Channel *order[MOST_CHANNELS];
    for (guint i = 0, count = cast_parts(&arranger, order); i < count; i++)
        place_pitched(&arranger, order[i]);
    place_drums(&arranger);
    if (chip_drums(chip) == CW_HARMONY)
        share_harmony_with_drums(&arranger);

    Arrangement *arrangement = g_new0(Arrangement, 1);
    *arrangement = (Arrangement){.voices = chip->voices,
                                 .steps = steps + (song->loops ? 0 : ENDING_STEPS),
                                 .loop = song->loops ? song->loop : steps};
    for (guint voice = 0; voice < chip->voices; voice++) {
        arrangement->tones[voice] = g_new0(Tone, arrangement->steps);
        write_tones(&arranger, voice, arrangement->tones[voice]);
    }
    for (guint channel = 0; channel < song->channels; channel++) {
        report(&arranger, channel, arranger.channels[channel].dropped,
               "dropped, as no voice is free",
               "thin the song, or choose with 'drop', 'lead', 'harmony' and 'bass' under 'songs'");
        report(&arranger, channel, arranger.channels[channel].raised,
               "too low, and raised by octaves",
               "write higher notes, or make this channel the 'bass' under 'songs'");
        g_array_unref(arranger.channels[channel].notes);
    }
    for (guint voice = 0; voice < CW_MOST_VOICES; voice++)
        g_free(arranger.played[voice]);
    return arrangement;
}

void arrangement_free(Arrangement *arrangement)
{
    for (guint voice = 0; voice < arrangement->voices; voice++)
        g_free(arrangement->tones[voice]);
    g_free(arrangement);
}
