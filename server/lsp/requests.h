/* Builds the request that a worker is given for a document. */
#ifndef XSPACED_SERVER_LSP_REQUESTS_H
#define XSPACED_SERVER_LSP_REQUESTS_H

#include "server/lsp/document.h"

/* Returns an editor's request, with the text of every open file. It borrows the documents. */
struct analysis_request request_for_document(struct arena *arena, const struct documents *documents,
                                             const struct document *document);

#endif
