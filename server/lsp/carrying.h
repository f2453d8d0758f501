/* A first answer knows less than the report before it, whose findings would flicker if they were left out. */
#ifndef XSPACED_SERVER_LSP_CARRYING_H
#define XSPACED_SERVER_LSP_CARRYING_H

#include "analysis/report/report.h"
#include "protocol/history.h"

/* Adds to `report` those findings of `earlier` that it cannot have yet and that no edit has touched, without their
 * fixes. The times are those of their texts. */
void carry_findings(struct report *report, uint64_t time, const struct report *earlier, uint64_t earlier_time,
                    const struct history *history);
/* The same for every finding about the code. */
void carry_all_findings(struct report *report, uint64_t time, const struct report *earlier, uint64_t earlier_time,
                        const struct history *history);

#endif
