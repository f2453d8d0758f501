/* "What keeps this off the GPU?" in an editor: the request `xspaced/port`, and the code actions that lead to it. */
#ifndef XSPACED_SERVER_LSP_PORT_H
#define XSPACED_SERVER_LSP_PORT_H

#include "server/lsp/queries.h"

#define PORT_KIND "refactor.rewrite"

/* Adds the actions for the port site that a query for code actions is about, if it has one. The document must be
 * settled. Returns false if they wait for an analysis, at whose end the document's queries are asked again. */
bool add_port_actions(struct server *server, const struct query *query, json_t *actions);
/* Stops and frees the query's port, if it has one. */
void port_abandon(struct server *server, const struct query *query);

extern const struct query_type port_request_query;

#endif
