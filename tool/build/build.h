/* Builds a game for one target: import -> model -> convert -> emit -> lower -> link.
 *
 * The C of a build is the engine's, every ports/<target>/ *.c, the generated tables and the game's.
 * Its assembly is every ports/<target>/ *.s, which can include "constants.inc": each macro of
 * engine/engine.h and ports/<target>/machine.h that starts with CW_ and is a plain number, as
 * NAME = value.
 */
#pragma once

#include "tool/model/game.h"
#include "tool/targets/target.h"

typedef struct {
    gboolean portable;           /* use the C twins in place of the assembly */
    gboolean checked;            /* a native build with the sanitizers */
    gboolean shipping;           /* also make what only others play: the desktop's own program */
    const Target *for_editors;   /* the build of this target, if any, writes the editors' files */
    const char *folder;          /* if not NULL, in place of DIR/build */
    const struct Sounds *sounds; /* if not NULL, in place of the game's own */
} BuildOptions;

/* A resource: a game that plays whatever BuildOptions.sounds gives it. */
#define JUKEBOX "engine/jukebox"

/* How much of something scarce the art takes. */
typedef struct {
    const char *what; /* interned: "scenery tiles, in area 'town'" */
    guint used, limit;
} ArtUse;

/* Where something that the game can change lies in the page's memory. */
typedef struct {
    const char *name; /* interned */
    guint address, size;
} WebVariable;

struct Build {
    const Target *target;
    BuildOptions options;
    Game *game;
    struct Yaml *yaml; /* its game.yaml, as the loader left it */
    char *folder;      /* DIR/build/<target> */
    char *output;      /* the ROM or the page, or for `desktop` the libretro core */
    char *program;     /* the desktop's, with BuildOptions.shipping */

    GPtrArray *assets;     /* of Asset */
    GString *defines;      /* see build_define */
    GHashTable *constants; /* see build_constant */
    GArray *art_uses;      /* of ArtUse */
    Cartridge *cartridge;  /* NULL for a native build */
    GArray *variables;     /* of WebVariable; NULL but for the web */
};

Build *build_game(const char *game_folder, const Target *target, const BuildOptions *options,
                  GError **error);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/* The same for several targets side by side. Gives a list that owns a Build for each, in order.
 * Unless they `were_named`, a cramped target that fails alone is taken out of them, with a warning.
 */
GPtrArray *build_games(const char *game_folder, GPtrArray *targets, gboolean were_named,
                       const BuildOptions *options, GError **error);

/* Makes a number known to this build's C and assembly. Its name starts with CW_. */
void build_define(Build *build, const char *name, int value);

/* Each notes how full the art leaves video memory. */
void build_note_scenery(Build *build, guint area, const Scenery *scenery, guint tiles);
void build_note_sprites(Build *build, const Sprites *sprites, guint patterns);

/* The value of any number in constants.inc. It must exist. */
int build_constant(const Build *build, const char *name);
