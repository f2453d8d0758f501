/* Each file shows its own report's findings, and what the reports of other files found in it, each once. A client
 * gets them by push or by pull, never both. */
#ifndef XSPACED_SERVER_LSP_DIAGNOSTICS_H
#define XSPACED_SERVER_LSP_DIAGNOSTICS_H

#include "server/lsp/queries.h"

/* Editors show no more than about this many, and a generated file can have a finding on every line. */
enum { MOST_DIAGNOSTICS = 2000 };

/* The result must match the texts as they are now. */
void diagnostics_show(struct server *server, struct document *document, struct result result);
/* Clears the diagnostics of a document that turns out not to be GPU code. */
void diagnostics_withdraw(struct server *server, struct document *document);
/* Clears the diagnostics of a closed document, which must already have left the server's list. */
void diagnostics_on_close(struct server *server, struct document *document);
/* Sends the diagnostics of a file in which the index has found something else than before. */
void diagnostics_update_file(struct server *server, const char *real_path);
/* Asks a client that pulls to do so again. */
void diagnostics_request_refresh(struct server *server);

/* The result is never 0. */
uint64_t diagnostics_hash(const json_t *items);

/* Answers `workspace/diagnostic` at once, for the closed files. */
void diagnostics_on_workspace_pull(struct server *server, json_t *id, json_t *params);
extern const struct query_type diagnostic_query;

#endif
