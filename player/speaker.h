/* Plays a game's sound as its frames make it. */
#pragma once

#include "tool/machine/sound.h"

typedef struct Speaker Speaker;

/* With no sound device it is silent. Close it before the screen. */
Speaker *speaker_open(void);
void speaker_close(Speaker *speaker);

/* Takes a frame's sound, and does not wait. What comes faster than it can be played is dropped. */
void speaker_play(Speaker *speaker, const Sound *sound);
