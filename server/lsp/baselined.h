/* The editor does not show those findings of a report that the project's baseline holds. */
#ifndef XSPACED_SERVER_LSP_BASELINED_H
#define XSPACED_SERVER_LSP_BASELINED_H

#include "server/lsp/places.h"
#include "server/project/baseline.h"

/* Returns a flag for each finding of the places' report, which is set if the baseline, which may be NULL, holds it.
 * The flags are in the places' arena. */
const bool *baselined_findings(struct places *places, const struct baseline *baseline);

#endif
