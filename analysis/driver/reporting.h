/* The second half of an attempt: from the facts of its passes, through the model, to a report. Private to attempt.c. */
#ifndef XSPACED_ANALYSIS_DRIVER_REPORTING_H
#define XSPACED_ANALYSIS_DRIVER_REPORTING_H

#include "analysis/driver/attempt.h"

#include <semaphore.h>

struct attempt_state {
    const struct attempt_input *input;
    const struct analysis_request *request;
    struct header_finder finder;
    target_list targets;
    struct plan plan;
    struct passes passes;
    sem_t progress; /* posted when the next member is set, and when the device pass has all of its headers */
    atomic_bool compiles_most_headers;
    bool is_sketch;
    struct attempt result;
};

/* Makes a report for the caller to free, and notes in the state's result how the build fits. Facts that are NULL give a
 * report of failure. Returns NULL if the unit does not include the subject, as when the source that was chosen for a
 * header includes it only under other flags. */
struct report *make_report(struct attempt_state *state, const struct facts *host, const struct facts *device,
                           bool is_preliminary);

#endif
