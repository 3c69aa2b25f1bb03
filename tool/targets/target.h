/* A target: everything that the tool knows about one machine. Its code is in ports/<name>/. */
#pragma once

#include "tool/convert/convert.h"
#include "tool/link/cartridge.h"

typedef struct Build Build;
typedef struct Machine Machine;

typedef struct Target {
    const char *name;      /* as in --target, and its folder under ports/ */
    const char *extension; /* of what it builds: ".nes" */
    guint pads;            /* 1 or 2 */
    gboolean is_cramped;   /* many games cannot fit, which stops only a command that names it */
    guint lone_buttons;    /* those that its pads cannot give together with any other */
    const Board *board;    /* NULL if clang compiles for it directly */
    const ArtRules *rules; /* NULL if it shows art as drawn */
    /* If not NULL, it is this target in another form: it has that one's port beside its own, and
     * the code and art that a game has for that one. */
    const struct Target *base;
    const struct Chip *chip; /* NULL if it is silent */

    /* Adds what the port draws from to build->assets, and any numbers that the port's C and
     * assembly need to know with build_define. */
    gboolean (*add_art)(Build *build, GError **error);
    /* Turns a linked image into the file that ships: headers and checksums. */
    void (*finish)(const Build *build, GByteArray *rom);
    /* In place of that, for a target that ships several files. It may change build->output. */
    gboolean (*write)(Build *build, GError **error);
    /* If its scenery is not convert_scenery's: an opaque map as it shows, or what did not fit, as
     * scenery_changes has it. `build` may be NULL. */
    Image *(*picture)(const Map *map, const Build *build, gboolean changes);
    /* Writes the names of its code and variables beside it, for debuggers. It may be NULL. */
    gboolean (*write_symbols)(const Build *build, GError **error);

    /* The machines that can play it, NULL-terminated. The first is the usual one. */
    const Machine *const *machines;
} Target;

/* NULL-terminated, with the reference, `desktop`, first. */
extern const Target *const TARGETS[];

/* What art can be drawn specially for, as in hero.msx.png: the targets, and the terminal. */
GPtrArray *variant_names(void); /* NULL-terminated */
#define TERMINAL_VARIANT "terminal"

/* By name, in any case. */
const Target *target_named(const char *name, GError **error);
