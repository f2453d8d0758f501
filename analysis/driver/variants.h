/* A file's other targets: the command's other architectures, other databases' commands, and the other compiler. Each
 * that can differ gets an attempt of its own. Private to the pipeline. */
#ifndef XSPACED_ANALYSIS_DRIVER_VARIANTS_H
#define XSPACED_ANALYSIS_DRIVER_VARIANTS_H

#include "analysis/driver/attempt.h"

/* What makes their next parses quick. Zeroed, it is empty. */
struct variants {
    struct variant_memory *first;
};

/* Merges their findings into the first attempt's report, and says of each which targets it holds for. If the request
 * wants only the first target, it marks a report that lacks others. True if any headers were compiled. */
bool add_other_targets(struct variants *variants, const struct attempt_input *input, const struct attempt *first);
void variants_release(struct variants *variants);

/* The request for each build besides its own. They borrow it. */
typedef ARRAY(struct analysis_request) request_list;
request_list other_requests(struct arena *arena, const struct analysis_request *request, const struct build *build);

#endif
