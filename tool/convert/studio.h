/* A game's sprites on their way to a console. */
#pragma once

#include "tool/convert/cover.h"

typedef struct {
    const Art *art;
    const ArtRules *rules;
    Sprites *sprites;
    Inks *inks;
    Sketch *sketches;    /* by pose */
    GHashTable *covered; /* the cuttings so far */
    GArray *patterns;    /* of Pattern */
    GHashTable *places;  /* a pattern to 1 + its index */
} Studio;

static inline const Pose *pose_at(const Studio *studio, guint pose)
{
    return &g_array_index(studio->art->poses, Pose, pose);
}

static inline const Figure *figure_at(const Studio *studio, guint figure)
{
    return &g_array_index(studio->art->figures, Figure, figure);
}

/* Every figure counts alike, however many poses it has. */
double pose_weight(const Studio *studio, guint pose);

/* Adds the inks of some poses to `weights`, and counts those that it then has. */
guint weigh_poses(const Studio *studio, guint first, guint count, double *weights);

/* Covers a pose with each ink changed as `inks` says. */
GArray *cover_pose(Studio *studio, guint pose, const guint8 *inks);

void add_piece(Studio *studio, guint pose, const Cutting *cutting, const Pattern *pattern,
               guint palette);

/* Gives every pose its pieces, on a chip whose sprites have palettes. */
void draw_with_palettes(Studio *studio);
