/* The baselines of one `check`: that of an option, or else the one that each file's settings name. */
#ifndef XSPACED_SERVER_CLI_BASELINES_H
#define XSPACED_SERVER_CLI_BASELINES_H

#include "server/cli/coverage.h"
#include "server/cli/results.h"

/* The caller sets `options`, `results` and the coverage's arena, and zeroes the rest. All lives in the results'
 * arena. */
struct baselines {
    const struct options *options;
    struct results *results;
    struct coverage coverage;
    ARRAY(struct baseline_in_use *) list;
    struct map by_subject;
};

/* Returns false, after saying why, if the file of `--write-baseline` must not or cannot be written. */
bool baseline_option_is_usable(struct arena *arena, const struct options *options);

/* Call this before a file is checked. It returns whether a baseline applies to the file. */
bool baselines_expect(struct baselines *baselines, const struct resolution *resolution);
/* Writes the baseline if that was asked for, and then removes the findings that it holds from the settled results. */
void baselines_apply(struct baselines *baselines);
/* Adds a remark for the entries that are no longer needed. Call it after `baselines_apply`. */
void baselines_mention_unneeded(struct baselines *baselines);

#endif
