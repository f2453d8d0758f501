/* Making one report of several on the same file. */
#ifndef XSPACED_ANALYSIS_REPORT_MERGING_H
#define XSPACED_ANALYSIS_REPORT_MERGING_H

#include "analysis/report/finding_codec.h"

/* The one with that rule at that start; or NULL. The span is the report's own. */
struct finding *report_finding_at(const struct report *report, const struct rule *rule, struct span span);
/* Adds the other's findings. A finding that both have stays once, as the graver gives it or else the one that a
 * kernel reaches, with the targets, builds and grounds of both. An ignore comment stays unused only if it is so in
 * both. */
void report_merge(struct report *report, const struct report *other, enum finding_source source);
void report_merge_dependencies(struct report *report, const struct report *other);
void report_merge_tally(struct report *report, const struct report *other);
/* Puts the words after the fault, before any advice. */
void qualify_finding(struct report *report, struct finding *finding, const char *words);
/* By path and offset, keeping the order of equals. */
void report_sort_findings(struct report *report);

#endif
