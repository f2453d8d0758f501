/* These functions convert a finding to a new LSP diagnostic, which the caller owns. */
#ifndef XSPACED_SERVER_LSP_FINDING_H
#define XSPACED_SERVER_LSP_FINDING_H

#include "server/lsp/places.h"

/* Places the diagnostic at the fault itself, in whichever file that is. */
json_t *finding_at_fault(struct server *server, struct places *places, const struct finding *finding);
/* Places the diagnostic in the subject file: at the fault, or else where the subject leads to it. */
json_t *finding_in_subject(struct server *server, struct places *places, const struct finding *finding);

#endif
