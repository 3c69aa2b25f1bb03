/* Gives each variable of a function a fixed place in memory, as the 6502 wants. Those that do not
 * outlive a call to C share the scratch area, the busiest first. The rest are in the frame. */
#pragma once

#include "tool/lower/program.h"

typedef struct {
    gboolean in_frame;
    guint offset; /* words are at even offsets, so two words overlap wholly or not at all */
} Home;

/* The scratch area is the transfer area too. Variables keep to this many of its bytes. */
enum { SCRATCH_VARIABLES = 24 };

/* Gives a Home for each variable. `*frame_size` includes the function's own memory, which is first. */
Home *find_homes(const Code *code, guint *frame_size);
