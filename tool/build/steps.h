/* The steps of build_game that have files of their own. */
#pragma once

#include "tool/build/build.h"

/* Fills build->constants, and writes them as constants.inc beside the generated C. */
gboolean find_constants(Build *build, const Sources *sources, const char *generated,
                        GError **error);

/* Compiles and links for this machine, into build->output. */
gboolean link_natively(Build *build, const Sources *sources, GError **error);

/* Links the desktop's objects with ports/standalone, into build->program. */
gboolean link_program(Build *build, const Sources *sources, const GPtrArray *objects,
                      GError **error);

/* Compiles for WebAssembly, and writes the page that holds it as build->output. */
gboolean link_page(Build *build, const Sources *sources, GError **error);

/* Whether the game's own C keeps the rules that every target needs. */
gboolean check_own_sources(const Build *build, const Sources *sources, GError **error);
