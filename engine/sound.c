/* The game's orders to the sound driver. The interrupt may come between any two stores here. */
#include "engine/engine.h"

extern const cw_far cw_songs, cw_sounds;

CW_SHARED_IF(CW_USES_SOUND) volatile cw_sound_state cw_sound;

static uint8_t current_song; /* plus 1; 0 once it is stopped or fading */
static uint8_t paused_quiet; /* plus 1; 0 unless it is paused */

CW_INLINE void borrow_voice(volatile cw_voice *voice, cw_effect effect)
{
    if (voice->effect_left && cw_effect_priority[effect] < voice->priority)
        return;
    uint8_t entry = cw_port_is_50hz() ? effect + CW_EFFECTS : effect;
    cw_sound.sounds_bank = cw_sounds.bank;
    voice->effect_left = 0;
    voice->effect = cw_sounds.address + cw_effect_start[entry];
    voice->priority = cw_effect_priority[effect];
    voice->effect_left = cw_effect_frames[entry] + 1;
}

CW_OUT_OF_LINE static void start_effect(cw_effect effect)
{
    if (CW_VOICES > CW_DRUMS && cw_effect_on_drums[effect])
        borrow_voice(&cw_sound.voices[CW_VOICES - 1], effect);
    else
        borrow_voice(&cw_sound.voices[CW_HARMONY], effect);
}

void cw_sfx(cw_effect effect)
{
    CW_CHECK(effect < CW_EFFECTS, "there is no such effect", effect);
    if (CW_USES_EFFECTS)
        start_effect(effect);
}

static void set_song_quiet(uint8_t quiet)
{
    cw_sound.quiet = quiet;
    for (uint8_t voice = 0; voice < CW_VOICES; voice++)
        cw_sound.voices[voice].changed = 1;
}

void cw_stop_song(void)
{
    if (!CW_USES_SONGS)
        return;
    cw_sound.playing = 0;
    cw_sound.fade_period = 0;
    set_song_quiet(CW_LOUDEST);
    current_song = paused_quiet = 0;
}

void cw_play_song(cw_song song)
{
    static cw_song_record record;
    CW_CHECK(song < CW_SONGS, "there is no such song", song);
    if (!CW_USES_SONGS)
        return;
    cw_sound.playing = 0;
    cw_sound.fade_period = 0;
    paused_quiet = 0;
    current_song = song + 1;
    cw_read(&record, &cw_songs, (uint16_t)(song * 2 + cw_port_is_50hz()) * sizeof record,
            sizeof record);
    cw_sound.phase = UINT16_MAX; /* so that the first frame has a step */
    cw_sound.pace.fraction = record.pace.fraction;
    cw_sound.pace.whole = record.pace.whole;
    cw_sound.pace.pitches = record.pace.pitches;
    cw_sound.gestures.address = record.gestures.address;
    cw_sound.gestures.bank = record.gestures.bank;
    cw_sound.sounds_bank = cw_sounds.bank;
#pragma clang loop unroll(full)
    for (uint8_t i = 0; i < CW_VOICES; i++) {
        cw_sound.voices[i].left = 1;
        cw_sound.voices[i].phrase_left = 0;
        cw_sound.voices[i].score = record.scores[i];
    }
    cw_sound.quiet = 0;
    cw_sound.playing = 1;
}

void cw_pause_song(void)
{
    if (!CW_USES_SONGS || !cw_sound.playing)
        return;
    cw_sound.playing = 0;
    paused_quiet = cw_sound.quiet + 1;
    set_song_quiet(CW_LOUDEST);
}

void cw_resume_song(void)
{
    if (!CW_USES_SONGS || !paused_quiet)
        return;
    set_song_quiet(paused_quiet - 1);
    paused_quiet = 0;
    cw_sound.playing = 1;
}

void cw_fade_song(uint16_t ticks)
{
    if (!CW_USES_SONGS)
        return;
    /* A frame at 50 Hz is a fifth longer than a tick. */
    uint8_t ticks_a_period = cw_port_is_50hz() ? CW_LOUDEST * 6 / 5 : CW_LOUDEST;
    uint16_t period = (uint16_t)(cw_up_to(ticks >> 1, 255 * CW_LOUDEST / 2) * 2 + CW_LOUDEST / 2) /
                      ticks_a_period;
    cw_sound.fade_wait = period ? period : 1;
    cw_sound.fade_period = period ? period : 1;
    current_song = 0;
}

void cw_start_map_song(uint8_t map)
{
    uint8_t song = cw_map_song[map];
    if (song == CW_NO_SONG)
        cw_stop_song();
    else if (song && song != current_song)
        cw_play_song(song - 1);
}
