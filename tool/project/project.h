/* Reads a game's folder: game.yaml, and the maps, art and C that go with it. */
#pragma once

#include "tool/model/game.h"
#include "tool/project/yaml.h"

/* `variant` is the name of the target whose own art and code to take, or NULL for none. */
Game *project_load(const char *folder, const char *variant, GError **error);

/* The same, and also gives game.yaml as it was read, for the caller to free. */
Game *project_read(const char *folder, const char *variant, Yaml **read, GError **error);
