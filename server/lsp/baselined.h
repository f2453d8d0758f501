/* Which of a report's findings the project's baseline holds, and the editor therefore does not show. */
#ifndef XSPACED_SERVER_LSP_BASELINED_H
#define XSPACED_SERVER_LSP_BASELINED_H

#include "server/lsp/places.h"

/* A flag for each finding of the places' report, in their arena. */
const bool *baselined_findings(struct places *places);

#endif
