/* Where a cartridge's cycles go while it plays a replay.
 *
 * The machine reports each time that the CPU enters a routine or comes back from one, with the
 * depth of the stack. From those the profiler keeps a stack of its own, and gives every cycle to
 * the routine on top, to all those under it, and to one stage of the engine. The ROM is not
 * changed.
 */
#pragma once

#include "tool/machine/machine.h"

typedef enum {
    STAGE_PADS,
    STAGE_TIMERS,
    STAGE_SPAWNERS,
    STAGE_BEHAVIOURS,
    STAGE_MOTION,
    STAGE_CONTACTS,
    STAGE_STAGE,
    STAGE_CAMERA,
    STAGE_MAPS,
    STAGE_GAME, /* the author's functions, with all that they call */
    STAGE_SPRITES,
    STAGE_SCENERY,
    STAGE_PANEL,
    STAGE_SOUND,
    STAGE_INTERRUPTS,
    STAGE_OTHER, /* the tick and the frame themselves, with what was inlined into them */
    STAGE_SPARE, /* what a port does ahead, only while the frame has time */
    STAGE_COUNT
} Stage;

extern const char *const STAGE_NAMES[STAGE_COUNT];

/* The stage that a routine belongs to, and the one that it counts for when another calls it. */
Stage stage_of(const Label *routine);
Stage stage_within(Stage caller, Stage own);

/* What one routine cost during one Work. */
typedef struct {
    guint routine;    /* an index into Profile.routines */
    guint own, total; /* cycles without and with what it called; neither has interrupts */
    guint spare;      /* those of `own` that were in STAGE_SPARE */
    guint calls;
} Share;

/* What it took to make one picture: a frame, and any late frames before it. */
typedef struct {
    guint tick;       /* the last that had ended by then */
    guint cycles;     /* not spent waiting */
    guint late;       /* frames */
    guint late_after; /* the last tick that had ended when its first frame did */
    guint sprites, sprites_a_line;
    guint stages[STAGE_COUNT];
    guint first_share, share_count;
} Work;

/* The illegal accesses of one kind by one instruction. */
typedef struct {
    const char *what; /* interned */
    guint address, first_tick, count;
    const Label *routine; /* or NULL */
} Offence;

typedef struct {
    const Build *build;
    const Machine *machine;
    const Replay *replay;
    GPtrArray *routines; /* of Label */
    GArray *works;       /* of Work */
    GArray *shares;      /* of Share */
    GArray *offences;    /* of Offence */
    guint stack;         /* the most bytes that it held */
} Profile;

Profile *profile_take(const Build *build, const Machine *machine, const Replay *replay,
                      GError **error);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)
