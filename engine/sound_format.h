/* Songs and effects as they lie in ROM, which is the same for every sound chip.
 *
 * A song is one asset. It moves in steps, at a steady rate that is near the frame rate. Each voice
 * reads a score of notes. A note takes the current gesture: a length, and a shape, which gives its
 * volume, timbre and bend from step to step. The build has resolved all else, tempo changes
 * included. Addresses are two bytes, the low one first.
 *
 *     score --> gesture --> shape --> volume, timbre --------------------> control
 *       \                       \
 *        note ------------------ + bend --> the game's table of pitches --> period
 */
#pragma once

#include "engine/far.h"

/* Voices. A chip with three has no CW_DRUMS. */
#define CW_LEAD 0
#define CW_HARMONY 1
#define CW_BASS 2
#define CW_DRUMS 3
#define CW_MOST_VOICES 4

/* In a score, a byte below all these is a note, numbered as in MIDI. One follows each gesture. */
#define CW_SCORE_GESTURE 0x78 /* then a gesture: a length in steps, and the address of a shape */
#define CW_SCORE_PHRASE 0x79  /* then a count and an address: play so many notes from there */
#define CW_SCORE_JUMP 0x7A    /* then an address */
#define CW_SCORE_COMMON 0x80  /* plus the number of a gesture in the song's table */
#define CW_GESTURE_SIZE 3

/* In a shape, a byte below all these is a timbre: a pulse's duty times 4, or a kind of noise. Each
 * note starts with timbre 0 and CW_UNBENT. */
#define CW_SHAPE_STAY 0x10  /* nothing more changes */
#define CW_SHAPE_JUMP 0x11  /* then an address */
#define CW_SHAPE_HOLD 0x20  /* times 1 to 7 steps, plus a volume */
#define CW_SHAPE_BENDS 0x10 /* with a hold: then a bend */

#define CW_LOUDEST 15
#define CW_SEMITONE 8 /* entries in the table of pitches, and units of bend */
#define CW_UNBENT 128

/* What depends on the frame rate. */
typedef struct __attribute__((packed)) {
    uint16_t fraction; /* of a step, in each frame, */
    uint8_t whole;     /* and whole steps */
    uint16_t pitches;  /* where the table would start, if it reached note 0 with a bend of 0 */
} cw_pace;

/* `cw_songs` has two for each song, for 60 and 50 Hz. */
typedef struct __attribute__((packed)) {
    cw_pace pace;
    cw_far gestures;
    uint16_t scores[CW_MOST_VOICES];
} cw_song_record;

/* `cw_sounds` holds the effects' frames, each a control byte and a period, and then the pitches. */

/* In the table map_song, where a song is its number plus 1. */
#define CW_NO_SONG 0xFF
