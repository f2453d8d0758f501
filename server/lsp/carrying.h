/* A first answer knows less than the report before it, whose findings would flicker if they were left out. */
#ifndef XSPACED_SERVER_LSP_CARRYING_H
#define XSPACED_SERVER_LSP_CARRYING_H

#include "analysis/report/report.h"
#include "protocol/history.h"

/* Adds to `report` those findings of `earlier` that it cannot have yet and that no edit has touched, without their
 * fixes. The times are those of their texts. */
void carry_findings(struct report *report, uint64_t time, const struct report *earlier, uint64_t earlier_time,
                    const struct history *history);

struct carrier {
    struct report *report;
    const struct report *earlier;
    const struct history *history;
    uint64_t from, to; /* the times of the earlier report's text and of the other's */
};

/* The same for those that `is_wanted`, which sees each at its new place. */
void carry_chosen_findings(const struct carrier *carrier,
                           bool (*is_wanted)(const struct finding *carried, const void *context), const void *context);

#endif
