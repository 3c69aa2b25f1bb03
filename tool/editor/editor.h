/* Files in DIR/build/ that tell editors about a game. docs/editors.md says how they are used. */
#pragma once

#include <jansson.h>

#include "tool/build/build.h"
#include "tool/project/yaml.h"

/* All three. They are a convenience, so a failure is only a warning. */
void write_editor_files(const Build *build);
/* The two that need no build: the schema and the Tiled project. */
void write_game_descriptions(const Game *game, const Yaml *yaml);

/* Between this folder's files */

/* game.schema.json. `yaml` is the game's game.yaml, as the loader left it. */
gboolean write_schema(const Game *game, const Yaml *yaml, GError **error);
/* NAME.tiled-project, and object-types.xml for Tiled 1.8. */
gboolean write_tiled_project(const Game *game, const Yaml *yaml, GError **error);

/* Takes `value`. */
gboolean write_json(const Game *game, const char *name, json_t *value, GError **error);
/* The author's names for the constants with this prefix, such as "KIND_". */
json_t *names_of(const Game *game, const char *prefix);
