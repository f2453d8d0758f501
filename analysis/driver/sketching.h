/* A sketch is a first answer from a parse that instantiates nothing, and that mostly skips the bodies in headers. A
 * header is sketched by itself, unless it is its source's last include or that source's layers are at hand. Private to
 * the driver. */
#ifndef XSPACED_ANALYSIS_DRIVER_SKETCHING_H
#define XSPACED_ANALYSIS_DRIVER_SKETCHING_H

#include "analysis/driver/plan.h"

/* Makes a sketch on layers of its own. `input` is that of the analysis. The caller frees the report, which is NULL if
 * none is worth showing. */
struct report *sketch_first(struct sketch_history *sketches, const struct attempt_input *input);
/* Makes one while the attempt gets its precompiled headers, and on those if they are soon there. */
struct report *sketch_meanwhile(struct sketch_history *sketches, const struct attempt_input *input,
                                struct attempt_state *attempt);
/* Notes whether the sketch has misled. Both reports must be about the same text. */
void compare_with_report(struct sketch_history *sketches, const struct report *sketch, const struct report *report);

#endif
