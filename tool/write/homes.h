/* Gives each variable of a function a place. Those in memory have fixed addresses: in the scratch
 * area if they do not outlive a call to C, the busiest first, and otherwise in the frame. */
#pragma once

#include "tool/lower/program.h"

typedef struct {
    gboolean is_loose; /* left to the polisher */
    gboolean in_frame;
    const Symbol *global; /* the one that it is a part of, or NULL */
    guint offset;         /* two words that one instruction names overlap wholly or not at all */
} Home;

/* The scratch area is the transfer area too. Variables keep to this many of its bytes. */
enum { SCRATCH_VARIABLES = 24 };

static inline Home in_scratch(guint offset)
{
    return (Home){.offset = offset};
}

/* Sets the `global` of those homes that can have one. */
void house_in_globals(const Code *code, Home *homes);

/* Gives a Home for each variable, and room for one more. `*frame_size` includes the function's own
 * memory, which comes first. */
Home *find_homes(const Code *code, guint *frame_size);
