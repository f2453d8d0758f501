/* Keeps a few of the index's sources in the queue, and takes their reports into their entries.
 *
 * A source is first checked as it is on disk, which the cache may answer. If it includes a file that is modified in the
 * editor, it is then analysed with that text. That is done unasked for only a few sources, since a header that all of
 * them include would otherwise cost the whole project at each pause in the typing. */
#ifndef XSPACED_SERVER_LSP_INDEX_JOBS_H
#define XSPACED_SERVER_LSP_INDEX_JOBS_H

#include "server/lsp/server.h"

void index_jobs_start(struct index *index);
/* Submits as many jobs as may run, and shows the progress. */
void index_jobs_run(struct server *server);
/* Returns the urgency of all background work on the project, which waits while the user types. */
struct urgency index_urgency(const struct index *index);
/* Applies a new `paused_until_ms` to the jobs that wait. */
void index_jobs_reschedule(struct index *index);
void index_jobs_cancel(struct index *index, struct index_entry *entry);

/* Returns whether some of the code went unchecked, and so may be missing from the report's graph. */
bool report_has_gap(const struct report *report);

#endif
