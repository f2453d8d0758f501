/* A diagnostic leads to its rule's explanation through a request, or through a link to a page. */
#ifndef XSPACED_SERVER_LSP_EXPLAIN_H
#define XSPACED_SERVER_LSP_EXPLAIN_H

#include "server/lsp/server.h"

/* Answers the request `xspaced/explain`. */
void explain_on_request(struct server *server, json_t *id, json_t *params);

/* Gives the rule's page in the cache folder, and writes it when it is first needed. Returns NULL if it cannot be
 * written. */
const char *explain_page_uri(struct server *server, const struct rule *rule);

#endif
