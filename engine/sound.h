/* The sound driver's state. The game's calls (sound.c) write it a byte at a time, in an order that
 * is safe wherever the interrupt falls. With CW_USES_SOUND, a port calls these once a frame:
 *
 *     cw_advance_sound();
 *     cw_port_send_sound();
 *
 * It does so from its interrupt, unless CW_PORTABLE is 1: then cw_main does, with the twin.
 */
#pragma once

#include "engine/sound_format.h"

typedef struct __attribute__((packed)) {
    uint8_t left;        /* steps until the next note */
    uint8_t phrase_left; /* notes until the score goes back to `resume`, or 0 */
    uint16_t score, resume;
    uint8_t length; /* the gesture */
    uint16_t shape;
    uint8_t hold;  /* steps until the shape goes on; 0 is 256 */
    uint16_t next; /* from here */
    uint8_t timbre, volume, bend, note;

    /* What the chip is to play. `control` is the timbre times 16, plus the volume. */
    uint8_t changed, control;
    uint16_t period;

    /* Only CW_HARMONY and CW_DRUMS are borrowed. */
    uint8_t effect_left; /* its frames, plus 1; or 0 */
    uint16_t effect;
    uint8_t priority;
} cw_voice;

typedef struct __attribute__((packed)) {
    uint8_t playing;
    uint16_t phase; /* the part of a step that has passed */
    cw_pace pace;
    cw_far gestures;
    uint8_t sounds_bank;
    uint8_t fade_period, fade_wait; /* frames; a period of 0 is no fade */
    uint8_t quiet;                  /* is taken from each of the song's volumes */
    cw_voice voices[CW_VOICES];
} cw_sound_state;

extern volatile cw_sound_state cw_sound;

/* Moves the song and the effects on by a frame. A voice that is `changed` then has its control, and
 * its period unless it is silent or CW_DRUMS. A `changed` is only ever 0 or 1. */
void cw_advance_sound(void), cw_advance_sound_twin(void);

/* Gives the chip each voice that is `changed`, and clears that. */
void cw_port_send_sound(void);

/* The same layout, for assembly. */
#define CW_VOICE_LEFT 0
#define CW_VOICE_PHRASE_LEFT 1
#define CW_VOICE_SCORE 2
#define CW_VOICE_RESUME 4
#define CW_VOICE_LENGTH 6
#define CW_VOICE_SHAPE 7
#define CW_VOICE_HOLD 9
#define CW_VOICE_NEXT 10
#define CW_VOICE_TIMBRE 12
#define CW_VOICE_VOLUME 13
#define CW_VOICE_BEND 14
#define CW_VOICE_NOTE 15
#define CW_VOICE_CHANGED 16
#define CW_VOICE_CONTROL 17
#define CW_VOICE_PERIOD 18
#define CW_VOICE_EFFECT_LEFT 20
#define CW_VOICE_EFFECT 21
#define CW_VOICE_SIZE 24

#define CW_SOUND_PLAYING 0
#define CW_SOUND_PHASE 1
#define CW_SOUND_FRACTION 3
#define CW_SOUND_WHOLE 5
#define CW_SOUND_PITCHES 6
#define CW_SOUND_GESTURES 8
#define CW_SOUND_SONG_BANK 10
#define CW_SOUND_SOUNDS_BANK 11
#define CW_SOUND_FADE_PERIOD 12
#define CW_SOUND_FADE_WAIT 13
#define CW_SOUND_QUIET 14
#define CW_SOUND_VOICES 15

_Static_assert(sizeof(cw_sound_state) == CW_SOUND_VOICES + CW_VOICES * CW_VOICE_SIZE,
               "the layout for assembly is out of date");

/* Starts or stops a map's song. */
void cw_start_map_song(uint8_t map);
