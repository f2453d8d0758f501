/* Decides which document is analysed next, and receives the reports. There is no debounce and no queue: a document
 * has at most one analysis under way, and the next one starts from whatever its text is by then. While a long one runs,
 * later texts get sketches from another worker. */
#ifndef XSPACED_SERVER_LSP_SCHEDULER_H
#define XSPACED_SERVER_LSP_SCHEDULER_H

#include "server/lsp/server.h"

void scheduler_start(struct server *server);
void scheduler_stop(struct server *server);

/* Starts whatever should be running. Call it after anything that may have outdated a document. */
void scheduler_run(struct server *server);

/* Its report, and any that is on its way, no longer match. */
void scheduler_outdate(struct server *server, struct document *document);
/* The analysis under way, if there is one, is outdated should it turn out to have read this file. */
void scheduler_note_change(struct document *document, const char *path);
void scheduler_on_close(struct document *document);

#endif
