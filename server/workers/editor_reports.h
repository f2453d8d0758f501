/* An editor's complete reports are kept in the cache, so that an unchanged file needs no parse when it is next opened.
 * See report_record.h for when one holds.
 *
 * Storing a report looks at every header, which is too slow to do at each key. So a worker holds the last report on
 * each file, and stores it once it is idle. The cache has two places for each file, so that the report on an unsaved
 * text does not replace that on the saved one. */
#ifndef XSPACED_SERVER_WORKERS_EDITOR_REPORTS_H
#define XSPACED_SERVER_WORKERS_EDITOR_REPORTS_H

#include "server/workers/job.h"
#include "server/workers/report_record.h"

#include <sys/queue.h>

/* Set the first two members, which are borrowed, and zero the rest. */
struct editor_reports {
    struct analyzer *analyzer;
    struct content_hashes *hashes;
    LIST_HEAD(, held_report) held;
};

/* Returns the stored report for the request, which the caller frees; or NULL if there is none that holds. */
struct report *editor_reports_find(struct editor_reports *reports, const struct analysis_request *request);

/* Takes the report that the analyzer has just made for the job, and holds it if it is one to store. */
void editor_reports_take(struct editor_reports *reports, const struct job *job, struct report *report,
                         struct timespec began);
/* Returns how long the worker should be idle before it stores a report, or -1 if it holds none. */
int editor_reports_pause_ms(const struct editor_reports *reports);
/* Stores and frees the report that was taken last. Returns false if none is held. */
bool editor_reports_store_one(struct editor_reports *reports);

#endif
