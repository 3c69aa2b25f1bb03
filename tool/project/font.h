/* The glyphs of the panel. A game pays tiles only for the characters that its texts use. */
#pragma once

#include "tool/project/loader.h"

/* The marks that the engine itself draws. An author's font may replace them. */
enum { MARK_RULE = 0x2500, MARK_POINTER = 0x25B6, MARK_MORE = 0x25BC };

typedef struct Font Font;

/* From `font` and `icons`. It names the icons. */
Font *font_load(Loader *loader);
void font_free(Font *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Font, font_free)

/* A character's glyph, which is now in use. One that the font lacks is a mistake in `text`. */
guint font_glyph(Font *font, gunichar character, Node *text);

/* Hands the glyphs in use to the game's art. */
void font_finish(Font *font);
