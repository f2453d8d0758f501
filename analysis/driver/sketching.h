/* A sketch is a first answer from headers that are compiled without their functions' bodies. A header is sketched by
 * itself, unless it is its source's last include. Private to the driver. */
#ifndef XSPACED_ANALYSIS_DRIVER_SKETCHING_H
#define XSPACED_ANALYSIS_DRIVER_SKETCHING_H

#include "analysis/driver/plan.h"

/* `input` is that of the analysis to come. The caller frees the report, which is NULL if none is worth showing. */
struct report *sketch(struct sketch_history *sketches, const struct attempt_input *input, enum sketch_depth depth);
/* Notes whether the sketch has misled. Both reports must be about the same text. */
void compare_with_report(struct sketch_history *sketches, const struct report *sketch, const struct report *report);

#endif
