/* Plays a libretro machine for a person, in a window or a terminal. */
#pragma once

#include "tool/machine/machine.h"

typedef struct {
    const Machine *machine;
    const Build *build;
    const Replay *replay; /* if not NULL, is played first */
    Replay *record;       /* if not NULL, receives every tick */
    gboolean in_terminal, plain;
    gboolean follows_edits;
} Performance;

gboolean perform(const Performance *performance, GError **error);
