/* The reports of `check` are kept in the cache. One is used only if its request, its build, this program and the
 * content of every file that it read are the same, and no header has come or gone that would be found in place of one
 * of those, or that one of them looks for or lacks. */
#ifndef XSPACED_SERVER_WORKERS_STORED_REPORTS_H
#define XSPACED_SERVER_WORKERS_STORED_REPORTS_H

#include "analysis/driver/analysis.h"
#include "server/workers/job.h"
#include "support/map.h"

/* The hash of each file's contents is kept until the file changes. A zeroed set is empty. */
struct content_hashes {
    struct arena arena;
    struct map by_path;
};

/* Returns the stored report of a JOB_CHECK, for the caller to free; or NULL if there is none that still holds. */
struct report *stored_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *job);
/* Returns the stored report, or else analyses the file and stores the new one. The caller frees it. */
struct report *stored_or_new_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *job,
                                    const struct analysis_listener *listener);

#endif
