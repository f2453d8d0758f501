/* `check --fix` and `--diff`: the safe fixes that pass their vetting. A round takes those that do not touch each other.
 */
#ifndef XSPACED_SERVER_CLI_FIXING_H
#define XSPACED_SERVER_CLI_FIXING_H

#include "server/cli/results.h"

#include <time.h>

/* Set the first two, and zero the rest. It lasts for all rounds. */
struct fixing {
    struct arena *arena;
    const struct options *options;
    struct timespec round_began;
    bool checks_whole_database; /* for each round to set */
    struct map jobs;            /* by the path of a file that the round checks */
    struct map fingerprints;    /* by real path: of the files that were looked at before they were analysed */
    struct map refused, edited;
    size_t fixed_findings, edited_files;
};

/* Before anything of a round is read. */
void fixing_begin_round(struct fixing *fixing);
/* The request's file is about to be checked. Asks for fixes, unless it is a library's. */
void fixing_expect(struct fixing *fixing, struct analysis_request *request);

/* Each is for the settled findings. It adds a problem for a file that it cannot edit, and once there is nothing more to
 * do, a note on why each fix that remains is left. */
bool fixing_write(struct fixing *fixing, struct results *results); /* true if another round is needed */
void fixing_print_diff(struct fixing *fixing, struct results *results);

#endif
