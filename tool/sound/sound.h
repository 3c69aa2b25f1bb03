/* Songs and effects on their way into ROM:
 *
 *     module -> import -> Song -> arrange -> Arrangement -> score, shape -> assets
 *     game.yaml -> project -> Effect ------------------------------------> assets
 */
#pragma once

#include "tool/link/asset.h"
#include "tool/model/settings.h"
#include "tool/sound/chip.h"

/* Adds the assets that engine/sound.c reads, and sets the engine's numbers and switches. With no
 * chip the game is silent, and pays nothing. */
gboolean emit_sounds(const Sounds *sounds, const Chip *chip, Settings *settings, GPtrArray *assets,
                     GError **error);
