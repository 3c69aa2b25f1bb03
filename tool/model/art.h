/* Everything in a game that is drawn: what a target turns into its own tiles and sprites. */
#pragma once

#include "tool/model/map.h"

/* Maps that share one set of tiles and palettes. A map is an area of its own unless game.yaml
 * groups it with others. */
typedef struct {
    char *name;
    GArray *maps; /* of guint: indexes into Art.maps */
    /* Of Image or NULL, by cell type (engine/cells.h): how a cell looks once the game changes it to
     * that type. Each is a cell in size and opaque. Empty if the game changes no cells. */
    GPtrArray *stamps;
} Area;

enum { EVERY_AREA = -1 };

/* The art of one kind of actor. */
typedef struct {
    const char *name;
    Place place; /* its image */
    guint first_pose, pose_count;
    int area;        /* the only area in which it appears, or EVERY_AREA */
    gboolean single; /* at most one is ever awake, so its frames may be streamed */
    guint layers;    /* how many one-colour sprites may be stacked, where sprites have one colour */
} Figure;

/* One step of one animation. The engine knows an actor's picture only as the number of its pose. */
typedef struct {
    Image *picture; /* already mirrored if need be; at most 64 x 64; NULL draws nothing */
    int x, y;       /* of the picture's top left from the box's: -64 to 63 */
    guint ticks;    /* until the next pose, up to 255; 0 holds */
    guint next;
    guint figure;
} Pose;

typedef struct {
    GPtrArray *maps;  /* of Map, by map number, each made opaque */
    GPtrArray *areas; /* of Area */
    GArray *figures;  /* of Figure, by kind */
    GArray *poses;    /* of Pose */

    /* What the panel can show (engine/port.h): 8 x 8 glyphs side by side, opaque, in four colours
     * at most. Glyph 0 is blank paper. NULL if the game has no panel. */
    Image *glyphs;
    Place glyphs_place;
    GArray
        *glyph_characters; /* of gunichar, by glyph: what stands for it where there is only text */

    /* Kept free for the author's own code for this target: the last background tiles, the last
     * sprite patterns and the last hardware sprites. */
    guint reserved_tiles, reserved_patterns, reserved_sprites;

    gboolean merge_tiles; /* too many tiles are made fewer, with a warning, and are not an error */

    /* Where and how to keep the pictures that mark what a console changes; NULL for nowhere. */
    char *changes_folder;
    gboolean (*save_picture)(const Image *picture, const char *path, GError **error);
} Art;

Art *art_new(void); /* empty, with lists that own what is added */
void art_free(Art *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, art_free)

Area *art_add_area(Art *art, const char *name);
guint art_area_of(const Art *art, guint map);
