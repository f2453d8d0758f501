/* Each file shows its own report's findings, and what the reports of other open files found in it, each once. A client
 * gets them by push or by pull, never both. */
#ifndef XSPACED_SERVER_LSP_DIAGNOSTICS_H
#define XSPACED_SERVER_LSP_DIAGNOSTICS_H

#include "server/lsp/queries.h"

/* The result must match the texts as they are now. */
void diagnostics_show(struct server *server, struct document *document, struct result result);
/* Clears the diagnostics of a document that turns out not to be GPU code. */
void diagnostics_withdraw(struct server *server, struct document *document);
/* Clears the diagnostics of a closed document, which must already have left the server's list. */
void diagnostics_on_close(struct server *server, struct document *document);
/* Asks a client that pulls to do so again. */
void diagnostics_request_refresh(struct server *server);

extern const struct query_type diagnostic_query;

#endif
