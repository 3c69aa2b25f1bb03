/* What docs/ says about the keys of game.yaml, so that they are described in one place.
 *
 * A table whose first column is "Key" describes the keys in that column. Failing that, a clause or
 * sentence describes the keys that it names. Many keys are used in several places, so the passage
 * that counts is the one with most of the key's neighbours. */
#pragma once

#include "tool/support/report.h"

typedef GPtrArray Manual;

Manual *manual_read(GError **error);

/* Markdown, or NULL. `neighbours` is the set of all the keys that `parent` takes. */
const char *manual_describe(const Manual *manual, const char *parent, const char *key,
                            GHashTable *neighbours);
