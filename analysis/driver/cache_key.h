/* What can be told of an analysis without making it. Private to the pipeline; see analysis.h for the rest. */
#ifndef XSPACED_ANALYSIS_DRIVER_CACHE_KEY_H
#define XSPACED_ANALYSIS_DRIVER_CACHE_KEY_H

#include "analysis/driver/attempt.h"

struct analysis_context context_of_request(struct common_state *common, struct arena *arena,
                                           const struct analysis_request *request);

#endif
