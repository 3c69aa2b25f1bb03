/* What Tiled's file formats have in common: tile numbers, layer data and object anchors. */
#pragma once

#include "tool/import/document.h"

typedef struct {
    guint first_number; /* Tiled's firstgid */
    GHashTable *tiles;  /* of a collection of images: id to 1 + an index into Document.tiles */
    guint first_tile, tile_count; /* its run in Document.tiles */
    double anchor_x, anchor_y;    /* where a tile object's position lies in it: 0 to 1 */
} Tileset;

/* An empty list of Tileset, which is kept in rising order of first_number. */
GArray *tilesets_new(void);

/* 1 + an index into Document.tiles, or 0 if the tileset has no such tile. */
guint tileset_find(const Tileset *tileset, guint id);

/* Whether a number is more than flips. */
gboolean tiled_is_tile(guint32 number);

/* Turns a tile number, with its flip bits, into a cell, and gives its tileset. NULL if none has it.
 */
const Tileset *tiled_find(const GArray *tilesets, guint32 number, SourceCell *cell);

/* The error for a number that tiled_find does not know. `user` is "the object 'door'". */
gboolean tiled_unknown_tile(guint32 number, const char *user, Place place, GError **error);

/* Tile numbers, as guint32, from text in an encoding. It stops soon after `count` of them. */
GArray *tiled_decode(const char *text, const char *encoding, const char *compression, guint count,
                     Place place, GError **error);

/* The bytes of base64 text, or NULL if it is not that. */
GBytes *tiled_base64(const char *text);

/* An object as Tiled places it. */
typedef struct {
    double x, y;                     /* its position */
    double left, top, width, height; /* from there, before it is turned */
    double degrees;                  /* clockwise about its position */
} TiledBox;

/* The upright box around it, to the nearest pixel. */
Rectangle tiled_upright_box(TiledBox box);
