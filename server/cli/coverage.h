/* What a run of `check` has seen enough of to say that a finding is gone, and not merely out of its sight. */
#ifndef XSPACED_SERVER_CLI_COVERAGE_H
#define XSPACED_SERVER_CLI_COVERAGE_H

#include "analysis/report/report.h"
#include "server/project/baseline.h"

/* Set the arena and zero the rest. */
struct coverage {
    struct arena *arena;
    bool is_partial;            /* the run leaves out some of its database, or failed on some */
    struct map units;           /* the paths that are compiled by themselves */
    struct map checked, read;   /* real paths, of analyses that were complete: their units, and all of their files */
    struct map resolved, lines; /* caches, so that no path is resolved or read twice */
};

void coverage_expect(struct coverage *coverage, const struct analysis_request *request);
/* The report must have its dependencies. */
void coverage_add(struct coverage *coverage, const struct report *report);
/* Whether the run would have met every finding of this entry that is still there. */
bool coverage_has(struct coverage *coverage, const struct baseline *baseline, const struct baseline_entry *entry);

#endif
