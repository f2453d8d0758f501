/* `check --fix` and `--diff`: the fixes that leave no choice. A round takes those that do not touch each other. */
#ifndef XSPACED_SERVER_CLI_FIXING_H
#define XSPACED_SERVER_CLI_FIXING_H

#include "server/cli/results.h"

#include <time.h>

/* Set the first two, and zero the rest. It lasts for all rounds. */
struct fixing {
    struct arena *arena;
    const struct options *options;
    struct timespec round_began;
    struct map fingerprints; /* by real path: of the files that were looked at before the round's analyses */
    struct map refused, edited;
    size_t fixed_findings, edited_files;
};

/* Before anything of a round is read. */
void fixing_begin_round(struct fixing *fixing);
/* The request's file is about to be checked. Asks for fixes, unless it is a library's. */
void fixing_expect(struct fixing *fixing, struct analysis_request *request);

/* Each is for the settled findings, and adds a problem for a file that it must leave alone. */
bool fixing_write(struct fixing *fixing, struct results *results); /* true if it changed any file */
void fixing_print_diff(struct fixing *fixing, struct results *results);

#endif
