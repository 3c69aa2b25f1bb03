/* What each layer of a document is for: from game.yaml, or else from its name and whether it shows.
 */
#pragma once

#include "tool/import/document.h"

/* Sets every Layer.roles, and Layer.is_ignored. */
gboolean assign_roles(Document *document, GError **error);

/* The layers that have a role, from the back to the front. Those in front come after all others. */
GPtrArray *layers_with_role(const Document *document, guint role);
