/* What follows a document's first target, in workers of their own and at low priority, so that no edit waits for it:
 * its other targets, and then its link with the other files of its program. */
#ifndef XSPACED_SERVER_LSP_BACKGROUND_H
#define XSPACED_SERVER_LSP_BACKGROUND_H

#include "server/lsp/server.h"

void background_start(struct server *server);
void background_stop(struct server *server);
/* Starts whatever should be running. */
void background_run(struct server *server);
void background_outdate(struct server *server, struct document *document);
/* A file has changed, on disk or in the editor. What the document's link has from it is withdrawn. */
void background_note_change(struct server *server, struct document *document, const char *path);
void background_on_close(struct document *document);

#endif
