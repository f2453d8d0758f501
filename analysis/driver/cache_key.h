/* The keys under which stored work is found, which can be told without a parse. Private to the driver. */
#ifndef XSPACED_ANALYSIS_DRIVER_CACHE_KEY_H
#define XSPACED_ANALYSIS_DRIVER_CACHE_KEY_H

#include "analysis/driver/attempt.h"

struct analysis_context context_of_request(struct common_state *common, struct arena *arena,
                                           const struct analysis_request *request);

#endif
