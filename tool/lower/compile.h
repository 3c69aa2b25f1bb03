/* Runs clang on each source file. A file is compiled again only when its options, its text or the
 * text of a header that it includes has changed. Its warnings are shown either way. */
#pragma once

#include "tool/lower/sources.h"

/* Gives the paths of unoptimised bitcode, one for each of the sources' files. */
GPtrArray *compile_sources(const Sources *sources, GError **error);

/* The same with another NULL-terminated command, for objects that run on this machine. */
GPtrArray *compile_natively(const Sources *sources, const char *const *command, GError **error);
