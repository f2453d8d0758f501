/* Keeps in the queue the jobs that each document's state calls for, and hands their reports to its slots.
 *
 * There is no debounce: each producer has at most one job for a document, and that job takes whatever the text is when
 * it starts. A document's first target is analysed first, then its other targets, and then it is linked. While a long
 * analysis of an earlier text runs, the file in focus gets sketches from another worker.
 *
 * A document that has just been opened first asks the cache. If that has its report, it is analysed all the same, but
 * only to prepare a worker for the first edit. */
#ifndef XSPACED_SERVER_LSP_SCHEDULER_H
#define XSPACED_SERVER_LSP_SCHEDULER_H

#include "server/lsp/server.h"

void scheduler_start(struct server *server);
void scheduler_stop(struct server *server);

/* Brings the queue up to date. Call it after anything that may have changed a document's state. */
void scheduler_run(struct server *server);

/* Says that the document's report, and any that is on its way, no longer match. */
void scheduler_outdate(struct server *server, struct document *document);
enum change_site { CHANGED_IN_EDITOR, CHANGED_ON_DISK };

/* Says that another file has changed, on disk or in the editor. What the document's link has from it is withdrawn, and
 * the result of a running job is outdated if the job turns out to have read it. */
void scheduler_note_change(struct server *server, struct document *document, const char *path, enum change_site site);
/* Cancels the document's jobs. */
void scheduler_on_close(struct document *document);

#endif
