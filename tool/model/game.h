/* A game as read from its folder, for one target. It knows no file format and no console. */
#pragma once

#include "tool/model/art.h"

typedef struct {
    char *folder;
    char *name;  /* safe as a file's name */
    char *title; /* any UTF-8 */
    Art *art;
    GPtrArray *kinds;     /* of Kind, by number */
    GPtrArray *variables; /* of Variable: `vars` */
    GPtrArray *fields;    /* of Variable: `fields`, each an array by actor */
} Game;

typedef struct {
    const char *name, *c_type;
    guint size;
    gboolean is_signed;
} Type;

/* A member of `vars` or `fields`. Both are packed, with the low byte first. */
typedef struct {
    char *name;
    Place place;
    const Type *type;
    guint length; /* of an array, or 0; a field's is CW_SLOTS */
    guint offset; /* in its struct */
    gboolean saved;
    GArray *start; /* of gint64: a variable's first values, or a field's by kind */
} Variable;

typedef struct {
    char *name;
    Place place;
    guint width, height; /* of its box */
    GPtrArray *fields;   /* of Variable: those of Game.fields that it declares */
} Kind;

void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)
