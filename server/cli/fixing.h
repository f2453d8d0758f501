/* `check --fix` and `--diff`: the safe fixes that pass their vetting. A round takes those that do not touch each other.
 */
#ifndef XSPACED_SERVER_CLI_FIXING_H
#define XSPACED_SERVER_CLI_FIXING_H

#include "server/cli/results.h"

#include <time.h>

/* The caller sets `arena` and `options`, and zeroes the rest. The state lasts for all rounds. */
struct fixing {
    struct arena *arena;
    const struct options *options;
    struct timespec round_began;
    bool checks_whole_database; /* the caller sets this for each round */
    struct map jobs;            /* by the path of a file that the round checks */
    struct map fingerprints;    /* by real path: of the files that were looked at before they were analysed */
    struct map refused, edited;
    size_t fixed_findings, edited_files;
};

/* Call this before a round reads any file. */
void fixing_begin_round(struct fixing *fixing);
/* Call this before the request's file is checked. It makes the request ask for fixes, unless the file is a
 * library's. */
void fixing_expect(struct fixing *fixing, struct analysis_request *request);

/* These take the settled findings. They add a problem for each file that cannot be edited and, once there is nothing
 * more to do, a note on why each remaining fix is left. */
bool fixing_write(struct fixing *fixing, struct results *results); /* true if another round is needed */
void fixing_print_diff(struct fixing *fixing, struct results *results);

#endif
