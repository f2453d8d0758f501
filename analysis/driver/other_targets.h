/* A file's other targets: the command's other architectures, other databases' commands, and the other compiler. Each
 * that can differ gets an attempt of its own. Private to the driver. */
#ifndef XSPACED_ANALYSIS_DRIVER_OTHER_TARGETS_H
#define XSPACED_ANALYSIS_DRIVER_OTHER_TARGETS_H

#include "analysis/driver/attempt.h"

/* What makes their next parses quick. A zeroed one is empty. */
struct other_targets {
    struct target_history *first;
};

/* Merges their findings into the first attempt's report, and says of each which targets it holds for. If the request
 * wants only the first target, this only marks a report that lacks others. */
void add_other_targets(struct other_targets *others, struct attempt_input input, const struct attempt *first);
void other_targets_release(struct other_targets *others);

/* Gives a request for each build besides the request's own. They borrow from it. */
typedef ARRAY(struct analysis_request) request_list;
request_list other_requests(struct arena *arena, const struct analysis_request *request, const struct build *build);

#endif
