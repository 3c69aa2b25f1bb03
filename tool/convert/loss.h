/* What some art lost on a console, for a warning. */
#pragma once

#include "tool/model/art.h"

typedef struct {
    guint64 pixels, changed;
    double total; /* of the pixels' losses */
    float worst;  /* the greatest of them */
    int x, y;     /* where that is */
} Loss;

void loss_add_pixel(Loss *loss, float amount, int x, int y);

/* Adds a part whose top left is at x, y. The worst place is in the part that lost most. */
void loss_add_part(Loss *loss, const Loss *part, int x, int y);

/* "12 of 256 pixels (4.7%) change on the NES, the worst at 3, 5" */
char *loss_describe(const Loss *loss, const char *console);

/* A pixel of a picture of changes: magenta if it changed, and otherwise dim grey. */
Colour loss_mark(Colour shown, gboolean changed);

/* Keeps such a picture, and gives the words that point to it, or "". `sort` is "map" or "kind". */
char *loss_keep_picture(const Art *art, const char *sort, const char *name, const Image *picture);
