/* The way from a diagnostic to its rule's explanation. */
#ifndef XSPACED_SERVER_LSP_EXPLAIN_H
#define XSPACED_SERVER_LSP_EXPLAIN_H

#include "server/lsp/server.h"

/* The request `xspaced/explain`. */
void explain_on_request(struct server *server, json_t *id, json_t *params);

/* The rule's page in the cache folder, written when it is first needed. NULL if it cannot be. */
const char *explain_page_uri(struct server *server, const struct rule *rule);

#endif
