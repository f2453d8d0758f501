/* The standard call hierarchy, over the whole project. */
#ifndef XSPACED_SERVER_LSP_CALL_HIERARCHY_H
#define XSPACED_SERVER_LSP_CALL_HIERARCHY_H

#include "server/lsp/queries.h"

/* This waits for the document's own report, but not for the index. */
extern const struct query_type prepare_hierarchy_query;

/* These answer at once, from what the index has. */
void hierarchy_on_incoming(struct server *server, json_t *id, json_t *params);
void hierarchy_on_outgoing(struct server *server, json_t *id, json_t *params);

#endif
