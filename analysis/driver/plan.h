/* Which parses an attempt makes. `plan_parses` is the only place that chooses them. It runs no parser, and goes by the
 * text and by what earlier parses of the file have left.
 *
 * A plan can only change the time. Each step checks that its facts are those of a whole parse, and if they are not, the
 * next step runs. If the precompiled headers turn out to have changed, nothing is reused. */
#ifndef XSPACED_ANALYSIS_DRIVER_PLAN_H
#define XSPACED_ANALYSIS_DRIVER_PLAN_H

#include "analysis/driver/attempt.h"

/* What is kept for one file's sketches. A zeroed one is empty. */
struct sketch_history {
    struct parse_history parses;
    /* The latest sketch and the latest answer without one, of those that compiled no headers; 0 if there was none. */
    double sketch_seconds, answer_seconds;
    bool has_misled; /* a sketch had a finding that the complete report did not */
};

/* `sketches` is NULL if no sketch is wanted. `is_new` says that the file, or its flags, are new to the analyzer. The
 * input's listener is told the plan. */
struct plan plan_parses(const struct attempt_input *input, const struct sketch_history *sketches, bool is_new);

#endif
