/* Sets an author's words as lines of glyphs, with blanks for what is in braces:
 *
 *     {coins}  {keys[1]}    a variable
 *     {score:4}             the same in four digits
 *     {heart}               an icon, or a gauge
 *     {{                    a brace
 */
#pragma once

#include "engine/records.h"
#include "tool/project/font.h"

/* A piece of type: a glyph, or the whole of a blank. */
typedef struct {
    guint glyph;
    gboolean is_space, is_blank;
    cw_blank_record blank;
} Sort;

/* A line is a GArray of Sort. Each function appends to a list of lines from lines_new. */
GPtrArray *lines_new(void);

/* One line, as written. Over `width` columns is a mistake. */
void typeset_line(Font *font, Loader *loader, Node *node, const char *text, guint width,
                  GPtrArray *lines);
/* As many lines as it takes, broken between words. */
void typeset_paragraph(Font *font, Loader *loader, Node *node, const char *text, guint width,
                       GPtrArray *lines);

guint line_width(const GArray *line);
