/* The reports of `check` are kept in the cache, under their requests. See report_record.h for when one holds. */
#ifndef XSPACED_SERVER_WORKERS_STORED_REPORTS_H
#define XSPACED_SERVER_WORKERS_STORED_REPORTS_H

#include "server/workers/job.h"
#include "server/workers/report_record.h"

/* Returns the stored report of a JOB_CHECK, for the caller to free; or NULL if there is none that still holds. */
struct report *stored_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *job);
/* Returns the stored report, or else analyses the file and stores the new one. The caller frees it. */
struct report *stored_or_new_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *job,
                                    const struct analysis_listener *listener);

#endif
