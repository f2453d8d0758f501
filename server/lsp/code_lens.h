/* A lens on each kernel counts its launches, and one on each host-device function names the sides that use it. */
#ifndef XSPACED_SERVER_LSP_CODE_LENS_H
#define XSPACED_SERVER_LSP_CODE_LENS_H

#include "server/lsp/queries.h"

extern const struct query_type code_lens_query;

void code_lenses_start(struct server *server);
void code_lenses_stop(struct server *server);
/* Says that the project's graph has changed, so that the client is soon asked to fetch its lenses again. `edited` is
 * the document whose report is the cause, for which the client does that by itself; or NULL. */
void code_lenses_note_change(struct server *server, const struct document *edited);

#endif
