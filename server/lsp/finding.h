/* A finding as an LSP diagnostic. */
#ifndef XSPACED_SERVER_LSP_FINDING_H
#define XSPACED_SERVER_LSP_FINDING_H

#include "server/lsp/places.h"

/* At the fault itself, in whichever file that is. */
json_t *finding_at_fault(struct server *server, struct places *places, const struct finding *finding);
/* In the subject file: at the fault, or else where the subject leads to it. */
json_t *finding_in_subject(struct server *server, struct places *places, const struct finding *finding);

#endif
