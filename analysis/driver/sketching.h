/* When an editor gets a sketch ahead of its report: when a file is opened, and after an edit if that is much quicker
 * than any other first answer. A header is sketched by itself, unless it is its source's last include. Private to the
 * pipeline. */
#ifndef XSPACED_ANALYSIS_DRIVER_SKETCHING_H
#define XSPACED_ANALYSIS_DRIVER_SKETCHING_H

#include "analysis/driver/attempt.h"

/* Of one file. Zeroed, it is empty. */
struct sketching {
    struct parse_memory memory;
    double sketch_seconds, answer_seconds; /* the last of each that compiled no headers; 0 if there has been none */
    bool has_misled;                       /* a sketch had a finding that the report did not */
};

bool is_sketch_worthwhile(const struct sketching *sketching, const struct attempt_input *input, bool is_first);
/* `input` is that of the analysis to come. The report is the caller's; NULL if there is none worth showing. */
struct attempt sketch(struct sketching *sketching, const struct attempt_input *input, enum sketch_depth depth);
/* Both are about the same text. */
void compare_with_report(struct sketching *sketching, const struct report *sketch, const struct report *report);

#endif
