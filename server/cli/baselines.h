/* The baselines of one `check`: that of an option, or else the one that each file's settings name. */
#ifndef XSPACED_SERVER_CLI_BASELINES_H
#define XSPACED_SERVER_CLI_BASELINES_H

#include "server/cli/coverage.h"
#include "server/cli/results.h"

/* Set the first two and the coverage's arena, and zero the rest. Everything lives in the results' arena. */
struct baselines {
    const struct options *options;
    struct results *results;
    struct coverage coverage;
    ARRAY(struct baseline_in_use *) list;
    struct map by_subject;
};

/* False after saying why the file of `--write-baseline`, if there is one, must not or cannot be written. */
bool baseline_option_is_usable(struct arena *arena, const struct options *options);

/* The file is about to be checked. Returns whether a baseline applies to it. */
bool baselines_expect(struct baselines *baselines, const struct resolution *resolution);
/* Takes out of the settled results the findings that a baseline holds, once any that is to be written is. */
void baselines_apply(struct baselines *baselines);
/* After that, adds a remark for the entries that are no longer needed. */
void baselines_mention_unneeded(struct baselines *baselines);

#endif
