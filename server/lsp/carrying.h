/* Carries findings from a report on one text to a report on a later one, through the edits between them. */
#ifndef XSPACED_SERVER_LSP_CARRYING_H
#define XSPACED_SERVER_LSP_CARRYING_H

#include "analysis/report/report.h"
#include "protocol/history.h"

/* A result is a report, with the time of the text that it is about. A zeroed result has no report. */
struct result {
    struct report *report;
    uint64_t time;
};

/* A filter sees each finding at its new place, and returns whether to carry it. */
typedef bool finding_filter(const struct finding *carried, const void *context);

/* Adds to `later` those findings of `earlier` that it lacks and that no edit has touched, without their fixes. Unless
 * `is_wanted` is NULL, it chooses among them. */
void carry_findings(const struct history *history, struct result earlier, struct result later,
                    finding_filter *is_wanted, const void *context);

#endif
