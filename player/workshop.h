/* Builds a game in the background, while an earlier build of it is being played. */
#pragma once

#include "tool/build/build.h"

/* A build that later ones cannot overwrite. */
typedef struct {
    Build build;        /* its output is a copy, which goes with the edition */
    char *checksum;     /* of the output */
    Game *for_terminal; /* the game with the terminal's art, if that was asked for */
    Build *owned;
} Edition;

/* The build must outlast it. */
Edition *edition_new(const Build *build, gboolean for_terminal, GError **error);
void edition_free(Edition *edition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edition, edition_free)

typedef struct {
    const char *folder;
    const Target *target;
    BuildOptions options;
    gboolean for_terminal;
    gboolean watches; /* it builds again whenever one of the game's files changes */
} Order;

typedef struct Workshop Workshop;

/* Starts on a build at once. */
Workshop *workshop_open(const Order *order);
/* Waits for any build that is under way. */
void workshop_close(Workshop *workshop);

/* Gives the newest build that has ended since the last call, or its error, or neither. */
Edition *workshop_take(Workshop *workshop, GError **error);
