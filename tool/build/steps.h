/* The steps of build_game that have files of their own. */
#pragma once

#include "tool/build/build.h"

/* Fills build->constants, and writes them as constants.inc beside the generated C. */
gboolean find_constants(Build *build, const Sources *sources, const char *generated,
                        GError **error);

/* Compiles and links for this machine, into build->output. */
gboolean link_natively(Build *build, const Sources *sources, GError **error);
