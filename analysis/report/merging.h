/* These functions make one report out of several on the same file. */
#ifndef XSPACED_ANALYSIS_REPORT_MERGING_H
#define XSPACED_ANALYSIS_REPORT_MERGING_H

#include "analysis/report/finding_codec.h"
#include "support/map.h"

/* While this is in use, findings may only be appended to the report. The caller sets the first two fields, which are
 * borrowed, and zeroes the rest. */
struct finding_index {
    struct arena *arena;
    const struct report *report;
    struct map positions;
    size_t indexed_count;
};
/* Returns the finding that has that rule and starts where the span does; or NULL. The span is the report's own. */
struct finding *finding_index_find(struct finding_index *index, const struct rule *rule, struct span span);

/* Adds the other report's findings. A finding that both have stays once, with the targets, builds and grounds of both.
 * Its wording is that of the graver, or else of the one that a kernel reaches. An ignore comment stays unused only if
 * it is unused in both. */
void report_merge(struct report *report, const struct report *other, enum finding_source source);
void report_merge_dependencies(struct report *report, const struct report *other);
void report_merge_tally(struct report *report, const struct report *other);
/* Puts the words into the finding's message, after the fault and before any advice. */
void qualify_finding(struct report *report, struct finding *finding, const char *words);
/* Sorts the findings by path and offset, and keeps the order of equals. */
void report_sort_findings(struct report *report);

#endif
