/* A report becomes what a document shows. */
#ifndef XSPACED_SERVER_LSP_ADOPTION_H
#define XSPACED_SERVER_LSP_ADOPTION_H

#include "server/lsp/server.h"

/* Takes the report, which is about the text at that time. An outdated one is never shown, but is still the best there
 * is for hover. */
void adopt_report(struct server *server, struct document *document, struct report *report, uint64_t time);
/* The same for what its link has found. The document is checked. */
void adopt_link(struct server *server, struct document *document, const struct report *link);
/* Takes that away again, at once. */
void withdraw_link(struct server *server, struct document *document);

#endif
