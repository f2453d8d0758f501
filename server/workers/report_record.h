/* A record is a report with what it rests on, as the cache keeps it. It holds only while its build and the content of
 * every file that it read are the same, and no header has come or gone that would be found in place of one of those, or
 * that one of them looks for or lacks. A request's unsaved text counts as the content of its file. */
#ifndef XSPACED_SERVER_WORKERS_REPORT_RECORD_H
#define XSPACED_SERVER_WORKERS_REPORT_RECORD_H

#include "analysis/driver/analysis.h"
#include "support/map.h"

#include <time.h>

/* The hash of each file's contents is kept until the file changes. A zeroed set is empty. */
struct content_hashes {
    struct arena arena;
    struct map by_path;
};

/* Returns a key that follows from the seed, the request and this program. */
uint64_t record_key(struct content_hashes *hashes, struct analysis_request request, uint64_t seed);

/* All of this is borrowed. */
struct finished_analysis {
    const struct report *report;
    struct analysis_inputs inputs;
    struct timespec began; /* see `stamp_clock` */
};

/* Returns the record in the context's arena. It is empty if the inputs are unknown, or have changed since the analysis
 * began. */
struct text record_write(struct content_hashes *hashes, const struct analysis_context *context,
                         const struct finished_analysis *analysis);
/* Returns the record's report, which the caller frees; or NULL if the record is damaged or no longer holds. */
struct report *record_read(struct content_hashes *hashes, const struct analysis_context *context, struct text bytes);
/* Says whether the record was made from this unsaved text of its subject. It touches no file. */
bool record_is_about(struct text bytes, struct text subject);

#endif
